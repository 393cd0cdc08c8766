package contract

import (
	"encoding/json"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/klauspost/compress/zip"
	"github.com/zeebo/xxh3"

	"tass/config"
	"tass/internal/contract/spec"
	"tass/internal/jvmruntime"
	"tass/internal/overwrite"
)

const (
	agentClass = jvmruntime.PackagePath + "/Agent"
	// agentConfigPath is the jar entry with the path of tass on its first line, followed by an agentConfig in
	// JSON. Its name also identifies the agents of earlier releases.
	agentConfigPath = jvmruntime.PackagePath + "/agent-order"
)

// agentConfig is what an agent sends to tass when its JVM starts.
type agentConfig struct {
	// Runtime is the digest of the runtime in the agent's jar, which must match the weaver's.
	Runtime   uint64
	Contracts *spec.File
	// Inputs hold classes that the JVM's class path may lack.
	Inputs []string
}

func computeRuntimeDigest() uint64 {
	digest := xxh3.New()
	for _, f := range jvmruntime.Contract.ListClasses() {
		_, _ = digest.Write(f.Data) // hashing cannot fail
	}
	return digest.Sum64()
}

// CheckAgentOutput returns an error if it is not safe to write an agent for inputs to outputPath.
func CheckAgentOutput(file *spec.File, cfg *config.Config, inputs []string, outputPath string) error {
	if err := checkOutsideInputs(outputPath, inputs); err != nil {
		return err
	}
	output := overwrite.Output{Path: outputPath, Type: overwrite.Type{Name: "agent", Matches: isAgent}}
	return overwrite.Check(append(cfg.ListFiles(), file.Path), output)
}

// WriteAgent writes a jar for java -javaagent. It contains the contracts, and starts this executable to weave
// each class that loads.
func WriteAgent(file *spec.File, inputs []string, out string) error {
	configuration := agentConfig{Runtime: computeRuntimeDigest(), Contracts: file}
	for _, input := range inputs {
		absolute, err := filepath.Abs(input)
		if err != nil {
			return err
		}
		configuration.Inputs = append(configuration.Inputs, absolute)
	}
	text, err := json.Marshal(configuration)
	if err != nil {
		return err
	}
	tass, _ := os.Executable() // without it, the agent looks on the PATH
	// On the boot class path, the runtime is visible to every class loader.
	bootClassPath := wrapManifestLine("Boot-Class-Path: " + url.PathEscape(filepath.Base(out)))
	manifest := fmt.Sprintf("Manifest-Version: 1.0\r\nPremain-Class: %s\r\nCan-Retransform-Classes: true\r\n%s\r\n",
		strings.ReplaceAll(agentClass, "/", "."), bootClassPath)
	files := map[string][]byte{manifestPath: []byte(manifest), agentConfigPath: append([]byte(tass+"\n"), text...)}
	for _, f := range jvmruntime.Contract.ListClasses() {
		files[f.Path] = f.Data
	}
	return writeJar(out, files)
}

func isAgent(path string) bool {
	jar, err := zip.OpenReader(path)
	if err != nil {
		return false
	}
	defer func() { _ = jar.Close() }()
	return slices.ContainsFunc(jar.File, func(f *zip.File) bool { return f.Name == agentConfigPath })
}

// wrapManifestLine wraps ASCII text to the manifest's line limit of 72 bytes.
func wrapManifestLine(text string) string {
	var parts []string
	for part := range slices.Chunk([]byte(text), 68) {
		parts = append(parts, string(part))
	}
	return strings.Join(parts, "\r\n ") + "\r\n"
}
