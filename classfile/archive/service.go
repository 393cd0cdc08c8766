package archive

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"tass/classfile"
)

const servicesDirectory = "META-INF/services/"

// Service is a file in META-INF/services. The classes are in internal form.
type Service struct {
	Path      string
	Interface string
	Providers []string
	// InvalidName is the first line that is not a class name. ServiceLoader then rejects the whole file.
	InvalidName string
	// Err is set if the file cannot be read.
	Err error
}

// isProviderName follows Character.isJavaIdentifierStart and isJavaIdentifierPart, as ServiceLoader does.
func isProviderName(name string) bool {
	for i, c := range name {
		if !unicode.In(c, unicode.L, unicode.Nl, unicode.Sc, unicode.Pc) && (i == 0 || !isProviderNamePart(c)) {
			return false
		}
	}
	return name != ""
}

func isProviderNamePart(c rune) bool {
	isIgnorable := c <= 0x08 || 0x0E <= c && c <= 0x1B || 0x7F <= c && c <= 0x9F
	return c == '.' || isIgnorable || unicode.In(c, unicode.Nd, unicode.Mc, unicode.Mn, unicode.Cf)
}

// ReadServices returns the archive's service providers.
func (a *Archive) ReadServices() (services []Service) {
	for i := range a.services {
		e := &a.services[i]
		text, err := a.ReadResource(e)
		s := Service{Path: e.Path, Interface: classfile.ToInternalName(path.Base(e.Path)), Err: err}
		if err == nil {
			s.parseProviders(string(text))
			s.Providers = slices.DeleteFunc(s.Providers, a.isLauncherClass)
		}
		services = append(services, s)
	}
	return services
}

func (s *Service) parseProviders(text string) {
	for line := range strings.FieldsFuncSeq(text, func(c rune) bool { return c == '\r' || c == '\n' }) {
		line, _, _ = strings.Cut(line, "#")
		switch name := strings.TrimFunc(line, func(c rune) bool { return c <= ' ' }); {
		case isProviderName(name):
			s.Providers = append(s.Providers, classfile.ToInternalName(name))
		case s.InvalidName == "":
			s.InvalidName = name
		}
	}
}
