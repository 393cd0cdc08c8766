package finding

// JVMOptionArguments is implemented by the arguments of a cause that one JVM option removes.
type JVMOptionArguments interface {
	// FormatJVMOption returns that option, as one argument of the java command.
	FormatJVMOption() string
}

// GetJVMOption returns the JVM option that removes the cause of f, or "".
func (f *Finding) GetJVMOption() string {
	if arguments, ok := f.CauseDetail.arguments.(JVMOptionArguments); ok {
		return arguments.FormatJVMOption()
	}
	return ""
}
