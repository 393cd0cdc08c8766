package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"strings"
	"syscall"
	"testing"

	ct "tass/classfile/classtest"
)

// newLimitedCheck returns a tass check command that the kernel kills at 400 MB or two seconds of CPU time.
func newLimitedCheck(args ...string) *exec.Cmd {
	limits := "ulimit -d 400000; ulimit -t 2;"
	info, _ := debug.ReadBuildInfo()
	if slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		limits = "" // the race detector exceeds them
	}
	script := limits + `GOMAXPROCS=2 exec tass check --release 17 "$@"`
	return exec.Command("sh", append([]string{"-c", script, "sh"}, args...)...)
}

// repeatEntry makes the central directory of the zip f list its only entry n times.
func repeatEntry(f ct.File, n int) ct.File {
	start, end := bytes.LastIndex(f.Data, []byte("PK\x01\x02")), len(f.Data)-22
	f.Data = slices.Concat(f.Data[:start], bytes.Repeat(f.Data[start:end], n), f.Data[end:])
	binary.LittleEndian.PutUint32(f.Data[len(f.Data)-10:], uint32(n*(end-start)))
	return f
}

// setUncompressedSize sets the inflated size of a zip's last entry.
func setUncompressedSize(f ct.File, size uint32) ct.File {
	binary.LittleEndian.PutUint32(f.Data[bytes.LastIndex(f.Data, []byte("PK\x01\x02"))+24:], size)
	return f
}

func TestInputOverLimitIsRejected(t *testing.T) {
	valid, zeros := ct.New("A").ToFile(), make([]byte, 65<<20)
	bomb := repeatEntry(ct.NewZip("bomb.jar", ct.File{Path: "A.class", Data: zeros[:60<<20]}), 1000)
	padding := ct.File{Path: "padding", Data: zeros[:12<<20], Stored: true}
	nested, fanout := ct.NewZip("nested.jar", valid), ct.NewZip("fanout.jar", valid)
	for range 6 {
		nested = ct.NewZip("nested.jar", nested)
	}
	for range 4 {
		fanout = repeatEntry(ct.NewZip("fanout.jar", fanout), 1000)
	}
	var chain []ct.File
	for i := range 50_000 {
		class := ct.New(fmt.Sprint("C", i)).SetSuperclass(fmt.Sprint("C", i+1))
		chain = append(chain, class.ToFile().DisableCompression())
	}
	largeManifest := ct.File{Path: "META-INF/MANIFEST.MF", Data: zeros[:30<<20]}
	ct.ChdirToFixture(t, valid, bomb, nested, fanout, ct.NewZip("chain.jar", chain...),
		ct.NewTextFile("sparse/A.class", ""),
		ct.NewZip("large.jar", valid, ct.File{Path: "B.class", Data: zeros}),
		ct.NewZip("bomb.war", ct.New("A").ToFileIn("WEB-INF/classes/"),
			ct.File{Path: "WEB-INF/lib/l.jar", Data: bomb.Data}),
		repeatEntry(ct.NewZip("manifests.zip", ct.NewZip("m.jar", largeManifest).DisableCompression()), 100),
		setUncompressedSize(ct.NewZip("huge.zip", padding, ct.NewZip("a.jar", valid)), 1<<30+1),
		setUncompressedSize(ct.NewZip("overstated.zip", padding, ct.NewZip("a.jar", valid)), 1<<30))
	if err := os.Truncate("sparse/A.class", 1<<36); err != nil {
		t.Fatal(err)
	}
	const ratioMessage = "it expands to more than 100 times its size"
	for _, c := range []struct {
		args     string
		status   int
		expected string
	}{
		{"bomb.jar", exitError, "bomb.jar: " + ratioMessage},
		{"bomb.war", exitError, "bomb.war: " + ratioMessage},
		{"--classpath bomb.jar A.class", exitError, "bomb.jar: " + ratioMessage},
		{"manifests.zip", exitError, "manifests.zip: " + ratioMessage},
		{"fanout.jar", exitError, "fanout.jar: " + ratioMessage},
		{"nested.jar", exitError, "nested more than 5 deep"},
		{"huge.zip", exitError, "huge.zip!/a.jar: it is larger than the limit of 1024 MB"},
		{"overstated.zip", exitError, "does not inflate to its stated size"},
		{"large.jar", exitCheckFailed, "B.class in large.jar is malformed: it is larger than the limit of 64 MB"},
		{"sparse", exitCheckFailed, "it is larger than the limit of 64 MB"},
		{"chain.jar", exitCheckFailed, "exceeds the limit of 1000 supertypes"},
	} {
		status, stdout, stderr := runCommand(t, newLimitedCheck(strings.Fields(c.args)...))
		if status != c.status || !strings.Contains(stdout+stderr, c.expected) {
			t.Errorf("%s: status %d, expected %d and %q in %.500s", c.args, status, c.status, c.expected, stdout+stderr)
		}
	}
}

func TestSpecialFilesAreNeverOpened(t *testing.T) {
	ct.ChdirToFixture(t, ct.New("A").ToFileIn("classes/"))
	for _, fifo := range []string{"classes/B.class", "classes/b.jar"} {
		if err := syscall.Mkfifo(fifo, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	ct.CreateSymlink(t, "classes/Zero.class", "/dev/zero")
	for args, expected := range map[string]string{
		"classes":                           "no errors in 1 class",
		"classes/B.class":                   "classes/B.class: not a regular file",
		"classes/Zero.class":                "classes/Zero.class: not a regular file",
		"--classpath classes/b.jar classes": "cannot be read: classes/b.jar: not a regular file",
	} {
		_, stdout, stderr := runCommand(t, newLimitedCheck(strings.Fields(args)...))
		if !strings.Contains(stdout+stderr, expected) {
			t.Errorf("%s: got %s, expected %q", args, stdout+stderr, expected)
		}
	}
}
