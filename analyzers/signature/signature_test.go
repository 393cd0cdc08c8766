package signature

import (
	"crypto/sha256"
	"encoding/asn1"
	"encoding/base64"
	"slices"
	"testing"

	"tass/analyzers/analyzertest"
	ct "tass/classfile/classtest"
)

var (
	sha256OID = asn1.ObjectIdentifier{2, 16, 840, 1, 101, 3, 4, 2, 1}
	sha1OID   = asn1.ObjectIdentifier{1, 3, 14, 3, 2, 26}
)

func encodeDigest(text string) string {
	digest := sha256.Sum256([]byte(text))
	return base64.StdEncoding.EncodeToString(digest[:])
}

// signClass returns a manifest, a signature file and a block without a cryptographic signature, and then class.
func signClass(t *testing.T, class ct.File, serial byte, algorithm asn1.ObjectIdentifier) []ct.File {
	t.Helper()
	mainSection := "Manifest-Version: 1.0\r\n\r\n"
	formatSection := func(content string) string {
		return "Name: " + class.Path + "\r\nSHA-256-Digest: " + encodeDigest(content) + "\r\n\r\n"
	}
	section := formatSection(string(class.Data))
	signatureFile := "Signature-Version: 1.0\r\nSHA-256-Digest-Manifest: " + encodeDigest(mainSection+section) +
		"\r\nSHA-256-Digest-Manifest-Main-Attributes: " + encodeDigest(mainSection) + "\r\n\r\n" +
		formatSection(section)
	signer := signerInfo{Identifier: asn1.RawValue{Tag: asn1.TagInteger, Bytes: []byte{serial}}}
	signer.DigestAlgorithm.Algorithm = algorithm
	signer.SignatureAlgorithm = asn1.NullRawValue
	info := contentInfo{ContentType: asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 7, 2}}
	info.SignedData.DigestAlgorithms = asn1.NullRawValue
	info.SignedData.Content = asn1.NullRawValue
	info.SignedData.SignerInfos = []signerInfo{signer}
	block, err := asn1.Marshal(info)
	if err != nil {
		t.Fatal(err)
	}
	return []ct.File{
		ct.NewTextFile("META-INF/MANIFEST.MF", mainSection+section),
		ct.NewTextFile("META-INF/V.SF", signatureFile), {Path: "META-INF/V.RSA", Data: block}, class,
	}
}

func TestSHA1OnReleaseThatAcceptsIt(t *testing.T) {
	files := []ct.File{
		ct.NewZip("app.jar", ct.New("p/App").AddCalls("p/Lib.run()V").ToFile()),
		ct.NewZip("lib.jar", signClass(t, ct.New("p/Lib").ToFile(), 1, sha1OID)...),
	}
	analyzertest.AssertMessages(t, Analyzer, "release = 10\ninputs = ['app.jar']\nclasspath = ['lib.jar']", files,
		"warning: package p has signed classes in lib.jar, and unsigned classes in app.jar")
}

func TestSignatures(t *testing.T) {
	const stale = "error: signature file META-INF/V.SF does not match the manifest of lib.jar"
	libraryClass := ct.New("p/Lib").ToFile()
	signed, weak := signClass(t, libraryClass, 1, sha256OID), signClass(t, libraryClass, 1, sha1OID)
	replaceFile := func(files []ct.File, index int, file ct.File) []ct.File {
		return slices.Replace(slices.Clone(files), index, index+1, file)
	}
	newCaller := func(name string) ct.File { return ct.New(name).AddCalls("p/Lib.run()V").ToFile() }
	otherPackage, samePackage := []ct.File{newCaller("q/App")}, []ct.File{newCaller("p/App")}
	withNewManifest := replaceFile(signed, 0, ct.NewManifest("A: b"))
	withNewSection := replaceFile(
		signed,
		0,
		ct.NewTextFile(signed[0].Path, string(signed[0].Data)+"Name: x\r\nA: b\r\n"),
	)
	for name, test := range map[string]struct {
		app, library []ct.File
		expected     []string
	}{
		"valid":             {otherPackage, signed, nil},
		"new manifest":      {otherPackage, withNewManifest, []string{stale}},
		"removed section":   {otherPackage, replaceFile(signed, 0, ct.NewManifest()), []string{stale}},
		"appended section":  {otherPackage, withNewSection, nil},
		"unreached library": {[]ct.File{ct.New("q/App").ToFile()}, withNewManifest, nil},
		"invalid block":     {otherPackage, replaceFile(withNewManifest, 2, ct.NewTextFile(signed[2].Path, "x")), nil},
		"disabled digest":   {samePackage, weak, nil},
		"same signer":       {signClass(t, samePackage[0], 1, sha256OID), signed, nil},
		"modified class": {otherPackage, replaceFile(signed, 3, ct.New("p/Lib").AddCalls().ToFile()),
			[]string{"error: class p.Lib was modified after lib.jar was signed"}},
		"unsigned class": {samePackage, signed,
			[]string{"error: package p has signed classes in lib.jar, and unsigned classes in app.jar"}},
		"other signer": {signClass(t, samePackage[0], 2, sha256OID), signed,
			[]string{"error: package p has signed classes in app.jar, and classes with other signers in lib.jar"}},
	} {
		t.Run(name, func(t *testing.T) {
			files := []ct.File{ct.NewZip("app.jar", test.app...), ct.NewZip("lib.jar", test.library...)}
			analyzertest.AssertMessages(t, Analyzer, "inputs = ['app.jar']\nclasspath = ['lib.jar']", files,
				test.expected...)
		})
	}
}
