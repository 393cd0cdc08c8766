// Package modulegraphs tests tass against java -p on generated module graphs.
//
//	go test ./internal/devtools/conformance/modulegraphs -seed 1000 -graphs 500 -release 21
//
// Both must agree on whether the JVM starts and, if it does, on the error that each reference throws.
package modulegraphs
