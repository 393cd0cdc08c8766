package removedprovider

import "tass/analyzers/internal/operations"

// provider is an implementation that the JDK had before the release removedIn.
type provider struct {
	name      string
	removedIn int
	// factory declares the methods that search for it, by the interfaces in services.
	factory           string
	methods, services []string
	// keys, if set, are the values of the operand keySlot that select it. One that ends with a colon is a prefix.
	keys    []string
	keySlot int
	// defaultClass is what the factory loads if no service file names a provider.
	defaultClass string
	// throws is what the request, or the use of its null result, throws.
	throws string
}

var removedProviders = []provider{
	{
		name: "JavaScript", removedIn: 15, factory: "javax/script/ScriptEngineManager",
		methods:  []string{"getEngineByName", "getEngineByExtension", "getEngineByMimeType"},
		services: []string{"javax/script/ScriptEngineFactory"},
		keys: []string{
			"nashorn", "Nashorn", "js", "JS", "JavaScript", "javascript", "ECMAScript", "ecmascript",
			"application/javascript", "application/ecmascript", "text/javascript", "text/ecmascript",
		},
		keySlot: 1, throws: "java/lang/NullPointerException",
	},
	{
		name: "the JDBC-ODBC bridge", removedIn: 8, factory: "java/sql/DriverManager",
		methods: []string{"getConnection", "getDriver"}, services: []string{"java/sql/Driver"},
		keys: []string{"jdbc:odbc:"}, throws: "java/sql/SQLException",
	},
	{
		name: "JAXB", removedIn: 11, factory: "javax/xml/bind/JAXBContext", methods: []string{"newInstance"},
		services:     []string{"javax/xml/bind/JAXBContext", "javax/xml/bind/JAXBContextFactory"},
		defaultClass: "com/sun/xml/bind/v2/ContextFactory", throws: "javax/xml/bind/JAXBException",
	},
	{
		name: "JAX-WS", removedIn: 11, factory: "javax/xml/ws/Service", methods: []string{"create", "<init>"},
		services: []string{"javax/xml/ws/spi/Provider"}, throws: "javax/xml/ws/WebServiceException",
	},
	{
		name: "JAX-WS", removedIn: 11, factory: "javax/xml/ws/Endpoint", methods: []string{"create", "publish"},
		services: []string{"javax/xml/ws/spi/Provider"}, throws: "javax/xml/ws/WebServiceException",
	},
	{
		name: "SAAJ", removedIn: 11, factory: "javax/xml/soap/MessageFactory", methods: []string{"newInstance"},
		services: []string{"javax/xml/soap/MessageFactory", "javax/xml/soap/SAAJMetaFactory"},
		throws:   "javax/xml/soap/SOAPException",
	},
}

var factoryMethods = func() operations.Methods {
	var factories, names []string
	for _, p := range removedProviders {
		factories = append(factories, p.factory)
		names = append(names, p.methods...)
	}
	return operations.NewMethods(factories, names...)
}()
