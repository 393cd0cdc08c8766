package tass.runtime;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Font;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.LayoutManager;
import java.awt.Rectangle;
import java.awt.RenderingHints;
import javax.swing.AbstractButton;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JToggleButton;
import javax.swing.plaf.basic.BasicButtonUI;
import javax.swing.plaf.basic.BasicScrollBarUI;

/** Creates the window's components. Each is styled individually, because the program owns the look and feel. */
final class VerifyStyle {
    static final Color TEXT = new Color(0x1f2430);
    static final Color SECONDARY_TEXT = new Color(0x667085);
    static final Color SUCCESS_TEXT = new Color(0x16794c);
    static final Color FAILURE_TEXT = new Color(0xc0271d);
    static final Color FAILURE_BACKGROUND = new Color(0xfef1f0);
    static final Color SELECTION_BACKGROUND = new Color(0xe4ecfd);
    static final Color ROW_SEPARATOR = new Color(0xe7e9ee);
    static final Font CODE_FONT = new Font(Font.MONOSPACED, Font.PLAIN, 13);

    private static final Color BACKGROUND = new Color(0xf6f7f9);
    private static final Color BORDER = new Color(0xc9ced8);
    private static final Color ACCENT = new Color(0x2b5fd9);

    private VerifyStyle() {}

    static Font createFont(int style) {
        return new Font(Font.SANS_SERIF, style, 13);
    }

    static JPanel createPanel(LayoutManager layout) {
        JPanel panel = new JPanel(layout);
        panel.setBackground(BACKGROUND);
        return panel;
    }

    static JLabel createLabel(String text, int style) {
        JLabel label = new AntialiasedLabel();
        label.setText(text);
        label.setFont(createFont(style));
        label.setForeground(style == Font.BOLD ? TEXT : SECONDARY_TEXT);
        return label;
    }

    static JComponent createScrollPane(JComponent view) {
        JScrollPane pane = new JScrollPane(view);
        pane.setBorder(BorderFactory.createLineBorder(BORDER));
        pane.setBackground(Color.WHITE);
        pane.getVerticalScrollBar().setUI(new SlimScrollBarUI());
        pane.getVerticalScrollBar().setPreferredSize(new Dimension(12, 0));
        return pane;
    }

    static AbstractButton createButton(String text) {
        return applyFlatStyle(new JButton(text));
    }

    static AbstractButton createToggleButton(String text) {
        return applyFlatStyle(new JToggleButton(text));
    }

    static AbstractButton createCheckBox(String text) {
        AbstractButton box = applyFlatStyle(new JCheckBox(text));
        box.setBorder(BorderFactory.createEmptyBorder(7, 26, 7, 18));
        return box;
    }

    private static AbstractButton applyFlatStyle(AbstractButton button) {
        button.setUI(new FlatButtonUI());
        button.setOpaque(false);
        button.setFont(createFont(Font.PLAIN));
        button.setBorder(BorderFactory.createEmptyBorder(7, 16, 7, 16));
        return button;
    }

    private static Graphics2D enableAntialiasing(Graphics graphics) {
        Graphics2D g = (Graphics2D) graphics;
        g.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        g.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        return g;
    }

    /** A label whose text is antialiased even on a desktop that has no setting for it. */
    static final class AntialiasedLabel extends JLabel {
        private static final long serialVersionUID = 1L;

        @Override
        protected void paintComponent(Graphics g) {
            super.paintComponent(enableAntialiasing(g));
        }
    }

    /** Paints a scroll bar with a thumb and no arrow buttons. */
    private static final class SlimScrollBarUI extends BasicScrollBarUI {
        @Override
        protected JButton createDecreaseButton(int orientation) {
            return createIncreaseButton(orientation);
        }

        @Override
        protected JButton createIncreaseButton(int orientation) {
            JButton hiddenButton = new JButton();
            hiddenButton.setPreferredSize(new Dimension());
            hiddenButton.setFocusable(false);
            return hiddenButton;
        }

        @Override
        protected void paintTrack(Graphics g, JComponent bar, Rectangle track) {
            g.setColor(Color.WHITE);
            g.fillRect(track.x, track.y, track.width, track.height);
        }

        @Override
        protected void paintThumb(Graphics g, JComponent bar, Rectangle thumb) {
            g.setColor(BORDER);
            enableAntialiasing(g).fillRoundRect(thumb.x + 3, thumb.y + 2, thumb.width - 6, thumb.height - 4, 6, 6);
        }
    }

    /** Paints a button as a rounded box, and a check box as a small one before its text. */
    private static final class FlatButtonUI extends BasicButtonUI {
        private static final int CHECK_BOX_SIZE = 17;

        @Override
        public void paint(Graphics graphics, JComponent component) {
            Graphics2D g = enableAntialiasing(graphics);
            AbstractButton button = (AbstractButton) component;
            boolean isCheckBox = button instanceof JCheckBox;
            boolean isSelected = button.isSelected();
            int width = isCheckBox ? CHECK_BOX_SIZE : button.getWidth() - 1;
            int height = isCheckBox ? CHECK_BOX_SIZE : button.getHeight() - 1;
            int top = (button.getHeight() - height) / 2;

            g.setColor(isSelected ? ACCENT : button.getModel().isArmed() ? SELECTION_BACKGROUND : Color.WHITE);
            g.fillRoundRect(0, top, width, height, 7, 7);
            g.setColor(button.hasFocus() ? TEXT : isSelected ? ACCENT : BORDER);
            g.drawRoundRect(0, top, width, height, 7, 7);
            if (isCheckBox && isSelected) {
                g.setColor(Color.WHITE);
                int[] checkMarkX = {3, 7, 15, 13, 7, 5};
                int[] checkMarkY = {top + 10, top + 14, top + 6, top + 4, top + 10, top + 8};
                g.fillPolygon(checkMarkX, checkMarkY, checkMarkX.length);
            }

            g.setColor(isSelected && !isCheckBox ? Color.WHITE : TEXT);
            int textWidth = g.getFontMetrics().stringWidth(button.getText());
            int left = isCheckBox ? button.getInsets().left : (button.getWidth() - textWidth) / 2;
            g.drawString(button.getText(), left, button.getInsets().top + g.getFontMetrics().getAscent());
        }
    }
}
