import java.awt.Component;
import java.awt.Container;
import java.awt.EventQueue;
import java.awt.Frame;
import java.awt.Point;
import java.awt.Robot;
import java.awt.event.InputEvent;
import java.awt.event.WindowEvent;
import java.util.concurrent.Callable;
import java.util.concurrent.FutureTask;
import java.util.function.Predicate;
import javax.swing.AbstractButton;
import javax.swing.JTable;

/** Drives the window with the mouse, and exits while it is open. */
public class Clicks {
    static void checkPositive(int n) {
        //VERIFY n > 0
    }

    public static void main(String[] args) throws Exception {
        checkPositive(1);
        System.err.println("open before a false statement: " + (findPanel() != null));
        checkPositive(-1);
        waitUntil("the window", () -> findPanel() != null);

        clickButton("True");
        clickButton("When true");
        waitUntil("the choices", () -> findButton("True").isSelected() && findButton("When true").isSelected());
        checkPositive(2);
        checkPositive(-2);
        waitUntil("the counts", () -> readCounts().equals("2 2"));
        clickButton("Reset counts");
        waitUntil("the reset", () -> readCounts().equals("0 0"));
        Bean.setAttribute("Stack", "nothing");
        waitUntil("the bean's choice", () -> !findButton("When true").isSelected());

        EventQueue.invokeAndWait(
                () -> findPanel().dispatchEvent(new WindowEvent(findPanel(), WindowEvent.WINDOW_CLOSING)));
        checkPositive(3);
        checkPositive(-3);
        new Robot().waitForIdle();
        System.err.println("open after closing: " + (findPanel() != null));

        Bean.SERVER.invoke(Bean.getBeanName(), "openPanel", null, null);
        waitUntil("the reopened window",
                () -> findPanel() != null && findButton("True").isSelected() && readCounts().equals("1 1"));
    }

    static Frame findPanel() {
        for (Frame frame : Frame.getFrames()) {
            if (frame.isShowing()) {
                return frame;
            }
        }
        return null;
    }

    static String readCounts() {
        JTable table = (JTable) findComponent(findPanel(), c -> c instanceof JTable);
        return table.getValueAt(0, 2) + " " + table.getValueAt(0, 3);
    }

    static AbstractButton findButton(String text) {
        return (AbstractButton) findComponent(
                findPanel(), c -> c instanceof AbstractButton && ((AbstractButton) c).getText().equals(text));
    }

    static Component findComponent(Component root, Predicate<Component> predicate) {
        Component found = predicate.test(root) ? root : null;
        for (Component child : ((Container) root).getComponents()) {
            found = found != null ? found : findComponent(child, predicate);
        }
        return found;
    }

    static void clickButton(String text) throws Exception {
        Robot robot = new Robot();
        robot.waitForIdle();
        Point corner = callOnEventThread(() -> findButton(text).getLocationOnScreen());
        robot.mouseMove(corner.x + 10, corner.y + 15);
        robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
    }

    static void waitUntil(String description, Callable<Boolean> condition) throws Exception {
        for (int attempt = 0; !callOnEventThread(condition); attempt++) {
            if (attempt == 1500) {
                throw new AssertionError("timeout while waiting for " + description);
            }
            Thread.sleep(20);
        }
    }

    static <T> T callOnEventThread(Callable<T> callable) throws Exception {
        FutureTask<T> task = new FutureTask<>(callable);
        EventQueue.invokeLater(task);
        return task.get();
    }
}
