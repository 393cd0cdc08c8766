package tass.runtime;

import java.lang.management.ManagementFactory;
import javax.management.Attribute;
import javax.management.AttributeList;
import javax.management.AttributeNotFoundException;
import javax.management.DynamicMBean;
import javax.management.InstanceAlreadyExistsException;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.ObjectName;
import javax.management.ReflectionException;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.CompositeDataSupport;
import javax.management.openmbean.CompositeType;
import javax.management.openmbean.OpenDataException;
import javax.management.openmbean.OpenType;
import javax.management.openmbean.SimpleType;

/**
 * The control panel as a JMX bean. It is dynamic because JMX calls a standard bean by reflection,
 * which fails in a module that does not export the runtime.
 */
final class VerifyBean implements VerifyControls.Frontend, DynamicMBean {
    private static final String NAME = "tass:type=Verify";
    private static final String[] COLUMNS = {"file", "line", "expression", "true", "false", "threw"};

    private final CompositeType rowType = new CompositeType("Statement", "A statement and its counts", COLUMNS, COLUMNS,
            new OpenType<?>[] {
                SimpleType.STRING, SimpleType.INTEGER, SimpleType.STRING,
                SimpleType.LONG, SimpleType.LONG, SimpleType.LONG,
            });

    VerifyBean() throws OpenDataException {}

    @Override
    public String open() throws JMException {
        // Each module or class loader that has a copy of the runtime has a bean.
        for (int copy = 1; ; copy++) {
            String name = copy == 1 ? NAME : NAME + ",copy=" + copy;
            try {
                ManagementFactory.getPlatformMBeanServer().registerMBean(this, new ObjectName(name));
                return name;
            } catch (InstanceAlreadyExistsException alreadyRegistered) {
                continue;
            }
        }
    }

    @Override
    public MBeanInfo getMBeanInfo() {
        String stringType = String.class.getName();
        String choices = ": nothing, false, true or both";
        MBeanAttributeInfo[] attributes = {
            new MBeanAttributeInfo("Log", stringType, "The outcomes that are logged" + choices, true, true, false),
            new MBeanAttributeInfo("Stack", stringType, "The outcomes that get a stack trace" + choices,
                    true, true, false),
            new MBeanAttributeInfo("Statements", CompositeData[].class.getName(), "The counts", true, false, false),
        };
        MBeanOperationInfo[] operations = {
            new MBeanOperationInfo("openPanel", "Opens the window", null, "void", MBeanOperationInfo.ACTION),
            new MBeanOperationInfo("resetCounts", "Sets all counts to zero", null, "void", MBeanOperationInfo.ACTION),
        };
        return new MBeanInfo(getClass().getName(),
                "The controls of VERIFY statements", attributes, null, operations, null);
    }

    @Override
    public Object getAttribute(String name) throws AttributeNotFoundException {
        switch (name) {
            case "Log":
                return VerifyControls.getLoggedOutcomes().toString();
            case "Stack":
                return VerifyControls.getStackTraceOutcomes().toString();
            case "Statements":
                return VerifyControls.listStatements().stream()
                        .map(this::toCompositeData).toArray(CompositeData[]::new);
            default:
                throw new AttributeNotFoundException(name);
        }
    }

    private CompositeData toCompositeData(Verify s) {
        try {
            return new CompositeDataSupport(rowType, COLUMNS, new Object[] {
                s.file, s.line, s.expression, s.trueCount.get(), s.falseCount.get(), s.thrownCount.get(),
            });
        } catch (OpenDataException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void setAttribute(Attribute attribute) throws AttributeNotFoundException {
        switch (attribute.getName()) {
            case "Log":
                VerifyControls.setLoggedOutcomes(parseOutcomes(attribute));
                break;
            case "Stack":
                VerifyControls.setStackTraceOutcomes(parseOutcomes(attribute));
                break;
            default:
                throw new AttributeNotFoundException(attribute.getName());
        }
    }

    private static VerifyControls.Outcomes parseOutcomes(Attribute attribute) {
        return SystemProperties.parseChoice(String.valueOf(attribute.getValue()), VerifyControls.Outcomes.values());
    }

    /** As JMX specifies, this method and {@link #setAttributes} omit failed attributes from their result. */
    @Override
    public AttributeList getAttributes(String[] names) {
        AttributeList found = new AttributeList();
        for (String name : names) {
            try {
                found.add(new Attribute(name, getAttribute(name)));
            } catch (AttributeNotFoundException e) {
                continue;
            }
        }
        return found;
    }

    @Override
    public AttributeList setAttributes(AttributeList attributes) {
        AttributeList set = new AttributeList();
        for (Attribute attribute : attributes.asList()) {
            try {
                setAttribute(attribute);
                set.add(attribute);
            } catch (AttributeNotFoundException | IllegalArgumentException e) {
                continue;
            }
        }
        return set;
    }

    @Override
    public Object invoke(String operation, Object[] arguments, String[] signature) throws ReflectionException {
        switch (operation) {
            case "openPanel":
                VerifyControls.openPanel();
                return null;
            case "resetCounts":
                VerifyControls.resetCounts();
                return null;
            default:
                throw new ReflectionException(new NoSuchMethodException(operation));
        }
    }
}
