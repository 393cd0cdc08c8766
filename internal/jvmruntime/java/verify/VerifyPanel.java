package tass.runtime;

import java.awt.BorderLayout;
import java.awt.Dialog;
import java.awt.EventQueue;
import java.awt.FlowLayout;
import java.awt.Font;
import java.awt.GraphicsEnvironment;
import java.awt.GridLayout;
import java.awt.Window;
import java.util.EnumMap;
import java.util.Map;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.ButtonGroup;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.Timer;

/** The control panel as a window. Every method except {@link #open} runs on the event dispatch thread. */
final class VerifyPanel implements VerifyControls.Frontend {
    private static final int REFRESH_MILLIS = 250;

    /** The window that was opened last, or null. */
    private static View current;

    @Override
    public String open() {
        if (GraphicsEnvironment.isHeadless()) {
            throw new IllegalStateException("there is no display");
        }
        // If the display is unreachable, fail on this thread, so that the caller can report it.
        GraphicsEnvironment.getLocalGraphicsEnvironment().getDefaultScreenDevice();
        EventQueue.invokeLater(() -> {
            if (current == null || !current.frame.isDisplayable()) {
                current = new View();
            }
            current.frame.setVisible(true);
            current.frame.setState(JFrame.NORMAL);
            current.frame.toFront();
        });
        return View.TITLE;
    }

    /** Returns whether only {@code panel} prevents the JVM from exiting. */
    private static boolean isKeepingJvmAlive(Window panel) {
        for (Window window : Window.getWindows()) {
            if (window != panel && window.getOwner() != panel && window.isDisplayable()) {
                return false;
            }
        }
        ThreadGroup root = Thread.currentThread().getThreadGroup();
        while (root.getParent() != null) {
            root = root.getParent();
        }
        Thread[] threads = new Thread[2 * root.activeCount() + 16];
        for (int i = root.enumerate(threads) - 1; i >= 0; i--) {
            String name = threads[i].getName();
            boolean isInfrastructure = name.startsWith("AWT-") || name.equals("DestroyJavaVM");
            if (!threads[i].isDaemon() && !isInfrastructure) {
                return false;
            }
        }
        return true;
    }

    /** One instance of the window. It stores no settings, and displays those of {@link VerifyControls}. */
    private static final class View {
        static final String TITLE = "tass verify";

        final JFrame frame = new JFrame(TITLE);
        private final Timer timer = new Timer(REFRESH_MILLIS, e -> onTimer());
        private final Map<VerifyControls.Outcomes, AbstractButton> logButtons =
                new EnumMap<>(VerifyControls.Outcomes.class);
        private final AbstractButton stackWhenFalse = VerifyStyle.createCheckBox("When false");
        private final AbstractButton stackWhenTrue = VerifyStyle.createCheckBox("When true");
        private final VerifyTable table = new VerifyTable();
        private final JLabel summary = VerifyStyle.createLabel("", Font.PLAIN);

        View() {
            JPanel content = VerifyStyle.createPanel(new BorderLayout(0, 14));
            content.setBorder(BorderFactory.createEmptyBorder(16, 20, 16, 20));
            JPanel controls = VerifyStyle.createPanel(new BorderLayout(36, 0));
            controls.add(createTitledPanel("Log to standard error", createLogButtons()), BorderLayout.WEST);
            controls.add(createTitledPanel("Add a stack trace", createStackTraceCheckBoxes()), BorderLayout.CENTER);
            content.add(controls, BorderLayout.NORTH);
            content.add(table.createComponent(), BorderLayout.CENTER);
            content.add(createFooter(), BorderLayout.SOUTH);
            refresh();

            frame.setContentPane(content);
            frame.setDefaultCloseOperation(JFrame.DISPOSE_ON_CLOSE);
            frame.setModalExclusionType(Dialog.ModalExclusionType.APPLICATION_EXCLUDE);
            frame.setAutoRequestFocus(false);
            frame.setLocationByPlatform(true);
            frame.pack();
            timer.start();
        }

        private JComponent createLogButtons() {
            JPanel choices = VerifyStyle.createPanel(new GridLayout(1, 0, 4, 0));
            ButtonGroup group = new ButtonGroup();
            for (VerifyControls.Outcomes outcomes : VerifyControls.Outcomes.values()) {
                String label = outcomes.name().charAt(0) + outcomes.toString().substring(1);
                AbstractButton button = VerifyStyle.createToggleButton(label);
                button.addActionListener(e -> {
                    VerifyControls.setLoggedOutcomes(outcomes);
                    refresh();
                });
                group.add(button);
                choices.add(button);
                logButtons.put(outcomes, button);
            }
            return choices;
        }

        private JComponent createStackTraceCheckBoxes() {
            JPanel choices = VerifyStyle.createPanel(new FlowLayout(FlowLayout.LEFT, 0, 0));
            for (AbstractButton box : new AbstractButton[] {stackWhenFalse, stackWhenTrue}) {
                box.addActionListener(e -> VerifyControls.setStackTraceOutcomes(
                        VerifyControls.Outcomes.of(stackWhenFalse.isSelected(), stackWhenTrue.isSelected())));
                choices.add(box);
            }
            return choices;
        }

        private JComponent createFooter() {
            AbstractButton reset = VerifyStyle.createButton("Reset counts");
            reset.addActionListener(e -> {
                VerifyControls.resetCounts();
                refresh();
            });
            JPanel footer = VerifyStyle.createPanel(new BorderLayout());
            footer.add(summary, BorderLayout.CENTER);
            footer.add(reset, BorderLayout.EAST);
            return footer;
        }

        private static JComponent createTitledPanel(String title, JComponent body) {
            JPanel panel = VerifyStyle.createPanel(new BorderLayout(0, 6));
            panel.add(VerifyStyle.createLabel(title, Font.BOLD), BorderLayout.NORTH);
            panel.add(body, BorderLayout.CENTER);
            return panel;
        }

        /** AWT keeps the JVM alive while a window exists, so dispose of this one when the program has ended. */
        private void onTimer() {
            if (frame.isDisplayable() && !isKeepingJvmAlive(frame)) {
                refresh();
                return;
            }
            timer.stop();
            frame.dispose();
        }

        private void refresh() {
            logButtons.get(VerifyControls.getLoggedOutcomes()).setSelected(true);
            stackWhenFalse.setSelected(VerifyControls.getStackTraceOutcomes().includes(false));
            stackWhenTrue.setSelected(VerifyControls.getStackTraceOutcomes().includes(true));
            table.refresh();
            summary.setText(table.formatSummary());
        }
    }
}
