package entrypoints

import (
	"slices"
	"strings"

	"tass/config"
)

// builtInRules describe the frameworks that do not use ServiceLoader, as a user's [[discovery]] tables would.
var builtInRules = slices.Concat(
	injectionRules, springRules, loggingRules, createEnterpriseRules("jakarta"), createEnterpriseRules("javax"),
)

var injectionRules = []config.Discovery{
	{Trigger: "org.eclipse.sisu.space.IndexedClassFinder", Resource: "META-INF/sisu/javax.inject.Named"},
	{
		Trigger:  "org.codehaus.plexus.DefaultPlexusContainer",
		Resource: "META-INF/plexus/components.xml", Element: "implementation",
	},
}

const (
	springFactories   = "META-INF/spring.factories"
	factoriesLoader   = "org.springframework.core.io.support.SpringFactoriesLoader"
	springApplication = "org.springframework.boot.SpringApplication"
	autoConfiguration = "org.springframework.boot.autoconfigure."
	springContext     = "org.springframework.context.annotation."
)

var springRules = slices.Concat(
	[]config.Discovery{
		{Trigger: factoriesLoader, Resource: springFactories, Key: anyService},
		{
			Trigger: factoriesLoader, Resource: springFactories, Role: config.UnknownCondition,
			Key: "org.springframework.boot.diagnostics.FailureAnalyzer", // skipped if it does not load
		},
		{
			Trigger:  autoConfiguration + "AutoConfigurationImportSelector",
			Resource: "META-INF/spring/" + autoConfiguration + "AutoConfiguration.imports",
		},
		{Supertype: springContext + "ImportSelector"},
		{Supertype: springContext + "ImportBeanDefinitionRegistrar"},
		{Supertype: "org.springframework.beans.factory.FactoryBean"},
		{Supertype: "org.springframework.beans.factory.config.BeanFactoryPostProcessor"},
		{Supertype: "org.springframework.beans.factory.config.BeanPostProcessor"},
		{Trigger: springApplication, Resource: "application.properties", Key: "spring.datasource*.driver-class-name"},
	},
	createRules(config.ScannedComponent, "org.springframework.stereotype.", "Component"),
	createRules(config.Scan, springContext, "ComponentScan#value ComponentScan#basePackages",
		"ComponentScan#basePackageClasses"),
	createRules(config.Scan, autoConfiguration, "SpringBootApplication#scanBasePackages",
		"SpringBootApplication#scanBasePackageClasses domain.EntityScan"),
	createRules(config.Import, springContext, "Import"),
	createRules(config.Import, "org.springframework.boot.", "autoconfigure.ImportAutoConfiguration#value",
		"context.properties.EnableConfigurationProperties"),
	createRules(config.Callback, "org.springframework.", "context.annotation.Bean beans.factory.annotation.Autowired",
		"context.event.EventListener scheduling.annotation.Scheduled web.bind.annotation.RequestMapping",
		"web.bind.annotation.ExceptionHandler messaging.handler.annotation.MessageMapping"),
	createRules(config.IfPresent, autoConfiguration+"condition.ConditionalOn", "Class"),
	createRules(config.IfInstantiated, autoConfiguration+"condition.ConditionalOn", "Bean#value Bean#type",
		"SingleCandidate#value SingleCandidate#type"),
	createRules(config.IfAbsent, autoConfiguration+"condition.ConditionalOn", "MissingClass"),
	createRules(config.UnknownCondition, autoConfiguration+"condition.ConditionalOn", "WebApplication#type=REACTIVE"),
	createRules(config.TrueCondition, autoConfiguration+"condition.ConditionalOn", "MissingBean WebApplication",
		"Property#matchIfMissing=true BooleanProperty#matchIfMissing=true"),
	createRules(config.UnknownCondition, springContext, "Conditional"),
	// These hold unless the application replaces the default, and most of its library code depends on them.
	createRules(config.TrueCondition, springContext+"Conditional#value=org.springframework.boot.*$",
		"DefaultDispatcherServletCondition DispatcherServletRegistrationCondition PooledDataSourceCondition",
		"NotReactiveWebApplicationCondition"),
)

var loggingRules = []config.Discovery{
	{Supertype: "org.apache.logging.log4j.spi.LoggerContextFactory"},
	{Trigger: "org.jboss.logging.Logger", Suffix: "_$logger"},
	{Trigger: "ch.qos.logback.classic.LoggerContext", Resource: "logback.xml", Attribute: "class"},
	{Trigger: springApplication, Resource: "logback-spring.xml", Attribute: "class"},
	{Trigger: "org.apache.log4j.PropertyConfigurator", Resource: "log4j.properties", Key: "log4j.appender.*"},
	{Trigger: commonsLogging, Resource: "commons-logging.properties", Key: "org.apache.commons.logging.Log*"},
	{Trigger: commonsLogging, Resource: "META-INF/services/" + commonsLogging},
}

const commonsLogging = "org.apache.commons.logging.LogFactory"

// createEnterpriseRules returns the rules of CDI and JPA in a namespace.
func createEnterpriseRules(namespace string) []config.Discovery {
	const persistenceUnit = "META-INF/persistence.xml"
	cdi, jpa := namespace+".enterprise.", namespace+".persistence."
	beanManager, provider := cdi+"inject.spi.BeanManager", jpa+"spi.PersistenceProvider"
	rules := []config.Discovery{
		{Trigger: beanManager, Resource: "META-INF/services/" + cdi + "inject.spi.Extension"},
		{Trigger: provider, Resource: persistenceUnit, Element: "class"},
		{Trigger: provider, Resource: persistenceUnit, Element: "provider"},
		{Trigger: provider, Resource: persistenceUnit, Attribute: "value"}, // a JDBC driver or a dialect
		{Trigger: provider, Marker: persistenceUnit, Annotation: jpa + "Entity"},
		{Trigger: provider, Marker: persistenceUnit, Annotation: jpa + "Converter"},
	}
	for _, name := range []string{
		cdi + "context.NormalScope", cdi + "context.Dependent", cdi + "inject.Stereotype",
		namespace + ".interceptor.Interceptor",
	} {
		rules = append(rules, config.Discovery{Trigger: beanManager, Marker: "META-INF/beans.xml", Annotation: name})
	}
	return slices.Concat(rules,
		createRules(config.ScannedComponent, jpa, "Entity Converter"),
		createRules(config.Import, jpa, "EntityListeners"),
		createRules(config.Callback, jpa, "PrePersist PostPersist PreUpdate PostUpdate PreRemove PostRemove PostLoad"),
		createRules(config.Callback, namespace+".", "annotation.PreDestroy interceptor.AroundInvoke",
			"enterprise.inject.Produces enterprise.inject.Disposes enterprise.event.Observes",
			"enterprise.event.ObservesAsync"))
}

// createRules returns a rule for each ANNOTATION or ANNOTATION#ELEMENT in lists, which omit prefix.
func createRules(role config.AnnotationRole, prefix string, lists ...string) (rules []config.Discovery) {
	for name := range strings.FieldsSeq(strings.Join(lists, " ")) {
		annotation, element, _ := strings.Cut(prefix+name, "#")
		rules = append(rules, config.Discovery{Role: role, Annotation: annotation, Element: element})
	}
	return rules
}
