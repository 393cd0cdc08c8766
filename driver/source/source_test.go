package source

import (
	"os"
	"path/filepath"
	"testing"

	"golang.org/x/tools/txtar"

	"tass/config"
)

const checkout = `
-- .git/HEAD --
-- app/src/main/java/demo/Main.java --
-- app/src/test/java/demo/Main.java --
-- app/src/main/kotlin/Flat.kt --
@file:JvmName("F")
package demo.deep
-- app/src/main/kotlin/other/Flat.kt --
package other
-- app-core/src/main/java/demo/Main.java --
-- odd/code/demo/Main.java --
-- src/demo/Top.java --
-- secret.txt --
`

func chdirToCheckout(t *testing.T, dir string) {
	t.Helper()
	files, err := txtar.FS(txtar.Parse([]byte(checkout)))
	root := t.TempDir()
	if err == nil {
		err = os.CopyFS(root, files)
	}
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Join(root, dir))
}

func TestFind(t *testing.T) {
	chdirToCheckout(t, ".")
	for _, test := range []struct {
		sources                 []string
		archive, file, expected string
	}{
		{nil, "app/target/classes", "demo/Main.java", "app/src/main/java/demo/Main.java"},
		{nil, "app/target/test-classes", "demo/Main.java", "app/src/test/java/demo/Main.java"},
		{nil, "app-core/build/libs/core-1.jar", "demo/Main.java", "app-core/src/main/java/demo/Main.java"},
		{nil, "app/target/app.war!/WEB-INF/lib/a.jar", "demo/Main.java", "app/src/main/java/demo/Main.java"},
		{nil, "app/build/classes/kotlin/main", "demo/deep/Flat.kt", "app/src/main/kotlin/Flat.kt"},
		{nil, "app.jar", "demo/Top.java", "src/demo/Top.java"},
		{nil, "app.jar", "demo/Absent.java", ""},
		{nil, "app/target/classes", "../secret.txt", ""},
		{nil, "app.jar", "", ""},
		{[]string{"odd/*"}, "app.jar", "demo/Main.java", "odd/code/demo/Main.java"},
		{[]string{"*/src/main/java"}, "app/target/classes", "demo/Main.java", "app/src/main/java/demo/Main.java"},
		{
			[]string{"*/src/main/java"},
			"app-core/target/classes", "demo/Main.java", "app-core/src/main/java/demo/Main.java",
		},
		{
			[]string{"app/src/main/java", "app/src/test/java"},
			"app/target/test-classes", "demo/Main.java", "app/src/test/java/demo/Main.java",
		},
	} {
		actual, _ := NewFinder(&config.Config{Sources: test.sources}).Find(test.archive, test.file)
		if actual != test.expected {
			t.Errorf("%+v: Find returned %q", test, actual)
		}
	}
}

func TestPathsAreRelativeToCheckout(t *testing.T) {
	chdirToCheckout(t, "app")
	cfg := &config.Config{}
	file, _ := NewFinder(cfg).Find("target/classes", "demo/Main.java")
	repository := FindRepository(cfg)
	local := filepath.ToSlash(repository.ToLocalPath(file))
	if file != "app/src/main/java/demo/Main.java" || local != "src/main/java/demo/Main.java" {
		t.Errorf("repository path %q, local path %q", file, local)
	}
	if path, inside := repository.ToRepositoryPath("../../elsewhere.jar"); inside || !filepath.IsAbs(path) {
		t.Errorf("ToRepositoryPath returned %q, %t", path, inside)
	}
}

func TestFindThroughSymbolicLink(t *testing.T) {
	chdirToCheckout(t, ".")
	dir, _ := os.Getwd()
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(dir, link); err != nil {
		t.Skip(err)
	}
	t.Chdir(link)
	actual, _ := NewFinder(&config.Config{}).Find(filepath.Join(link, "app/target/classes"), "demo/Main.java")
	if actual != "app/src/main/java/demo/Main.java" {
		t.Errorf("Find returned %q", actual)
	}
}
