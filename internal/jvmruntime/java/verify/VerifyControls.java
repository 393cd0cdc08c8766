package tass.runtime;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicBoolean;

/** The settings that the system properties, the window and the JMX bean share. */
final class VerifyControls {
    /** A subset of the outcomes true and false. A statement that throws counts as false. */
    enum Outcomes {
        NOTHING, FALSE, TRUE, BOTH;

        static Outcomes of(boolean whenFalse, boolean whenTrue) {
            return whenFalse ? (whenTrue ? BOTH : FALSE) : (whenTrue ? TRUE : NOTHING);
        }

        boolean includes(boolean outcome) {
            return this == BOTH || this == (outcome ? TRUE : FALSE);
        }

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** The window or the bean. Both are loaded by reflection, so that their JDK modules are optional. */
    interface Frontend {
        /** Opens the front end, and returns its window title or object name. */
        String open() throws Exception;
    }

    private static final String PREFIX = "tass.verify.";
    private static final Boolean[] BOOLEANS = {true, false};
    /** PANEL and JMX are null if their property is not set. */
    private static final Boolean PANEL = SystemProperties.readChoice(PREFIX + "panel", BOOLEANS, null);
    private static final Boolean JMX = SystemProperties.readChoice(PREFIX + "jmx", BOOLEANS, null);

    private static final List<Verify> STATEMENTS = new ArrayList<>();
    private static final AtomicBoolean BEAN_ATTEMPTED = new AtomicBoolean();
    private static final AtomicBoolean PANEL_ATTEMPTED = new AtomicBoolean();

    private static volatile Outcomes loggedOutcomes;
    private static volatile boolean isLoggingTrue;
    private static volatile Outcomes stackTraceOutcomes =
            SystemProperties.readChoice(PREFIX + "stack", Outcomes.values(), Outcomes.NOTHING);
    private static volatile boolean isPanelRequested;
    private static volatile String beanName;

    static {
        setLoggedOutcomes(SystemProperties.readChoice(PREFIX + "log", Outcomes.values(), Outcomes.FALSE));
        List<String> knownNames = Arrays.asList("log", "stack", "panel", "jmx");
        for (String name : System.getProperties().stringPropertyNames()) {
            if (name.startsWith(PREFIX) && !knownNames.contains(name.substring(PREFIX.length()))) {
                Log.warn("ignoring -D" + name + ": after " + PREFIX + " comes one of " + knownNames);
            }
        }
        Log.start();
    }

    private VerifyControls() {}

    static Outcomes getLoggedOutcomes() {
        return loggedOutcomes;
    }

    /** Equals {@code getLoggedOutcomes().includes(true)}, but takes one volatile read on the hot path. */
    static boolean isLoggingTrue() {
        return isLoggingTrue;
    }

    static synchronized void setLoggedOutcomes(Outcomes outcomes) {
        loggedOutcomes = outcomes;
        isLoggingTrue = outcomes.includes(true);
    }

    static Outcomes getStackTraceOutcomes() {
        return stackTraceOutcomes;
    }

    static void setStackTraceOutcomes(Outcomes outcomes) {
        stackTraceOutcomes = outcomes;
    }

    static void registerStatement(Verify statement, boolean builtWithPanel) {
        synchronized (STATEMENTS) {
            STATEMENTS.add(statement);
        }
        if (PANEL != null ? PANEL : builtWithPanel) {
            isPanelRequested = true;
        }
        if ((JMX != null ? JMX : isPanelRequested) && !BEAN_ATTEMPTED.getAndSet(true)) {
            try {
                beanName = openFrontend("VerifyBean", "java.management");
            } catch (IllegalStateException e) {
                Log.warn("cannot register the JMX bean: " + e.getMessage());
            }
        }
    }

    /** Returns the statements of each file in which one has executed, sorted by file and line. */
    static List<Verify> listStatements() {
        List<Verify> all;
        synchronized (STATEMENTS) {
            all = new ArrayList<>(STATEMENTS);
        }
        all.sort(Comparator.<Verify, String>comparing(s -> s.file).thenComparingInt(s -> s.line));
        return all;
    }

    static void resetCounts() {
        for (Verify statement : listStatements()) {
            statement.trueCount.reset();
            statement.falseCount.reset();
            statement.thrownCount.reset();
        }
    }

    /** Opens the window, if it is requested and this is the first false statement. */
    static void onFalseStatement() {
        if (!isPanelRequested || PANEL_ATTEMPTED.getAndSet(true)) {
            return;
        }
        try {
            openPanel();
        } catch (IllegalStateException e) {
            Log.warn("cannot open the control panel: " + e.getMessage());
            Log.warn("to choose what is logged, start java with -Dtass.verify.log=nothing|false|true|both"
                    + " and -Dtass.verify.stack=nothing|false|true|both"
                    + (beanName == null ? "" : ", or attach a JMX client such as jconsole and open " + beanName));
        }
    }

    /** Opens the window, or throws an IllegalStateException with the cause. */
    static String openPanel() {
        return openFrontend("VerifyPanel", "java.desktop");
    }

    private static String openFrontend(String className, String module) {
        try {
            String name = VerifyControls.class.getName().replace("VerifyControls", className);
            return ((Frontend) Class.forName(name).getDeclaredConstructor().newInstance()).open();
        } catch (ClassNotFoundException e) {
            throw new IllegalStateException(className + " was not compiled into this program; a module gets it with"
                    + " 'requires " + module + ";'");
        } catch (NoClassDefFoundError e) {
            throw new IllegalStateException("this JVM has no working " + module + " module (" + e.getMessage() + ")");
        } catch (Exception | Error e) {
            // AWT throws errors of several kinds when it cannot reach a display.
            throw new IllegalStateException(e.getMessage() != null ? e.getMessage() : e.toString());
        }
    }
}
