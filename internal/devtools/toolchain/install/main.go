// Install installs development tools by name and prints the path of each.
//
//	go run ./internal/devtools/toolchain/install jdk8 lint
package main

import (
	"fmt"
	"log"
	"os"
	"strings"

	"tass/internal/devtools/toolchain"
)

func main() {
	log.SetFlags(0)
	if len(os.Args) < 2 {
		log.Fatalf("usage: install NAME...\nnames: %s", strings.Join(toolchain.ListNames(), " "))
	}
	for _, name := range os.Args[1:] {
		path, err := toolchain.Install(name)
		if err != nil {
			log.Fatal(err)
		}
		fmt.Println(path)
	}
}
