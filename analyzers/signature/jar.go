package signature

import (
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
	"encoding/base64"
	"hash"
	"path"
	"slices"
	"strings"

	"tass/classfile/archive"
)

// signedJar is the result of verifying a jar as java.util.jar.JarVerifier does.
type signedJar struct {
	archive *archive.Archive
	// restrictsSHA1 is true if the target permits SHA-1 only with a timestamp before 2019.
	restrictsSHA1 bool
	// sections holds the named sections of the manifest.
	sections map[string]archive.Section
	// signers maps the path of each signed entry to a canonical encoding of its signers.
	signers map[string]string
	// staleFiles lists the signature files that do not match the manifest. The JVM then loads no class.
	staleFiles []string
	// mayBeIgnored is true if the JVM may treat the jar as unsigned.
	mayBeIgnored bool
}

// getSignatureExtension returns the upper-case extension of a file directly in META-INF, and otherwise "".
func getSignatureExtension(file string) string {
	const directory = "META-INF/"
	if len(file) < len(directory) || !strings.EqualFold(file[:len(directory)], directory) ||
		strings.Contains(file[len(directory):], "/") {
		return ""
	}
	return strings.ToUpper(path.Ext(file))
}

// hasSignatureFile is false for an archive that is extracted before use, since that ends verification.
func hasSignatureFile(a *archive.Archive) bool {
	isLoadedAsJar := !a.IsFileTree() && (a.GetClassRoot() == "" || a.Manifest.Executable)
	isSignatureFile := func(e archive.Entry) bool { return getSignatureExtension(e.Path) == ".SF" }
	return isLoadedAsJar && a.GetManifestText() != nil && slices.ContainsFunc(a.Resources, isSignatureFile)
}

func readSignedJar(a *archive.Archive, release int) *signedJar {
	jar := &signedJar{
		archive: a, sections: map[string]archive.Section{}, signers: map[string]string{},
		restrictsSHA1: release == 8 || release == 11 || release >= 17, // in their updates since 2022
	}
	sections := slices.Collect(archive.ParseSections(a.GetManifestText()))
	for _, section := range sections[1:] {
		jar.sections[section.GetAttribute("Name")] = section
	}
	getStem := func(e *archive.Entry) string { return strings.ToUpper(strings.TrimSuffix(e.Path, path.Ext(e.Path))) }
	blocks := map[string]*archive.Entry{}
	var files []*archive.Entry
	for i := range a.Resources {
		switch e := &a.Resources[i]; getSignatureExtension(e.Path) {
		case ".RSA", ".DSA", ".EC":
			blocks[getStem(e)] = e
		case ".SF":
			files = append(files, e)
		}
	}
	signersByEntry := map[string][]string{}
	for _, file := range files {
		if block := blocks[getStem(file)]; block != nil { // the JVM ignores a file without a block
			signer, entries := jar.verifySignatureFile(file, block, sections[0])
			for _, entry := range entries {
				signersByEntry[entry] = append(signersByEntry[entry], signer)
			}
		}
	}
	if len(jar.staleFiles) == 0 {
		for entry, signers := range signersByEntry {
			slices.Sort(signers)
			jar.signers[entry] = strings.Join(slices.Compact(signers), ",")
		}
	}
	return jar
}

// verifySignatureFile returns the signer of blockEntry and the entries that file signs. It records a stale file.
func (j *signedJar) verifySignatureFile(
	file, blockEntry *archive.Entry, mainSection archive.Section,
) (signer string, entries []string) {
	text, fileErr := j.archive.ReadResource(file)
	encodedBlock, blockErr := j.archive.ReadResource(blockEntry)
	block, parseErr := parseBlock(encodedBlock)
	if fileErr != nil || blockErr != nil || parseErr != nil {
		return "", nil // the JVM treats the jar as unsigned
	}
	sections := slices.Collect(archive.ParseSections(text))
	header := sections[0]
	usesSHA1 := block.usesSHA1 || header.GetAttribute("SHA1-Digest-Manifest") != "" ||
		header.GetAttribute("SHA-1-Digest-Manifest") != ""
	if header.GetAttribute("Signature-Version") != "1.0" || block.isDisabled ||
		usesSHA1 && j.restrictsSHA1 && !block.hasTimestamp {
		return "", nil
	}
	j.mayBeIgnored = j.mayBeIgnored || usesSHA1
	isManifestSigned := compareDigest(header, "-digest-manifest", j.archive.GetManifestText()) == matched
	isStale := !isManifestSigned &&
		compareDigest(header, "-digest-manifest-main-attributes", mainSection.Text) == mismatched
	for _, section := range sections[1:] {
		name := section.GetAttribute("Name")
		if !isManifestSigned {
			manifestSection, exists := j.sections[name]
			isStale = isStale || !exists || compareDigest(section, "-digest", manifestSection.Text) == mismatched
		}
		entries = append(entries, name)
	}
	if isStale {
		j.staleFiles = append(j.staleFiles, file.Path)
	}
	return block.signer, entries
}

// isModified reports whether e is signed, and differs from its digest in the manifest.
func (j *signedJar) isModified(reader *archive.Reader, e *archive.Entry) bool {
	if j.signers[e.Path] == "" {
		return false
	}
	content, err := reader.Read(j.archive, e)
	return err == nil && compareDigest(j.sections[e.Path], "-digest", content) == mismatched
}

type digestResult uint8

const (
	noDigest digestResult = iota
	matched
	mismatched
)

// digestAlgorithms maps the lower-case prefixes of digest attributes to their algorithms, the strongest first.
var digestAlgorithms = []struct {
	name    string
	newHash func() hash.Hash
}{
	{"sha-512", sha512.New}, {"sha-384", sha512.New384}, {"sha-256", sha256.New}, {"sha-224", sha256.New224},
	{"sha-1", sha1.New}, {"sha1", sha1.New},
}

// compareDigest compares content with the strongest digest in section whose attribute name ends with suffix.
func compareDigest(section archive.Section, suffix string, content []byte) digestResult {
	for _, algorithm := range digestAlgorithms {
		expected, exists := section.Attributes[algorithm.name+suffix]
		if !exists {
			continue
		}
		h := algorithm.newHash()
		h.Write(content)
		if base64.StdEncoding.EncodeToString(h.Sum(nil)) == strings.TrimSpace(expected) {
			return matched
		}
		return mismatched
	}
	return noDigest
}
