package tass.runtime;

import java.awt.Color;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.Font;
import java.util.ArrayList;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JTable;
import javax.swing.RowSorter;
import javax.swing.SortOrder;
import javax.swing.table.AbstractTableModel;

/** The window's table of statements and their counts. */
final class VerifyTable {
    private static final String[] TITLES = {"Location", "Statement", "True", "False", "Threw"};
    private static final int[] WIDTHS = {190, 390, 110, 80, 80};
    private static final int LOCATION_COLUMN = 0;
    private static final int STATEMENT_COLUMN = 1;
    private static final int TRUE_COLUMN = 2;

    private List<Row> rows = new ArrayList<>();
    private final Model model = new Model();
    private final JTable table = new JTable(model);
    private final JLabel cell = new VerifyStyle.AntialiasedLabel();

    VerifyTable() {
        cell.setOpaque(true);
        cell.putClientProperty("html.disable", true);
        table.setAutoCreateRowSorter(true);
        table.setFillsViewportHeight(true);
        table.setBackground(Color.WHITE);
        table.setShowGrid(false);
        table.setIntercellSpacing(new Dimension());
        table.setRowHeight(30);
        table.setPreferredScrollableViewportSize(new Dimension(850, 8 * 30));
        table.getTableHeader().setReorderingAllowed(false);
        table.getTableHeader().setDefaultRenderer((t, title, selected, focused, row, column) -> renderHeader(column));
        for (int column = 0; column < TITLES.length; column++) {
            table.getColumnModel().getColumn(column).setPreferredWidth(WIDTHS[column]);
            table.getColumnModel().getColumn(column).setCellRenderer((t, value, selected, focused, row, c) ->
                    renderCell(rows.get(table.convertRowIndexToModel(row)), c, selected));
        }
    }

    JComponent createComponent() {
        return VerifyStyle.createScrollPane(table);
    }

    void refresh() {
        int previousRowCount = rows.size();
        rows = new ArrayList<>();
        for (Verify statement : VerifyControls.listStatements()) {
            rows.add(new Row(statement));
        }
        if (rows.size() != previousRowCount) {
            model.fireTableDataChanged();
        } else {
            // Unlike an event from the model, this keeps the selection.
            table.getRowSorter().allRowsChanged();
            table.repaint();
        }
    }

    String formatSummary() {
        return String.format("Statements: %,d     Failed: %,d     Not reached: %,d", rows.size(),
                rows.stream().filter(Row::hasFailed).count(),
                rows.stream().filter(row -> !row.isReached()).count());
    }

    private Component renderHeader(int column) {
        List<? extends RowSorter.SortKey> keys = table.getRowSorter().getSortKeys();
        String arrow = keys.isEmpty() || keys.get(0).getColumn() != column ? ""
                : keys.get(0).getSortOrder() == SortOrder.ASCENDING ? " \u2191" : " \u2193";
        Font font = VerifyStyle.createFont(Font.BOLD);
        configureCell(TITLES[column] + arrow, column, font, VerifyStyle.SECONDARY_TEXT, Color.WHITE);
        cell.setToolTipText(null);
        return cell;
    }

    private Component renderCell(Row row, int column, boolean selected) {
        Color background = selected ? VerifyStyle.SELECTION_BACKGROUND
                : row.hasFailed() ? VerifyStyle.FAILURE_BACKGROUND : Color.WHITE;
        Verify statement = row.statement;
        if (column == LOCATION_COLUMN) {
            String name = statement.file.substring(statement.file.lastIndexOf('/') + 1);
            Font font = VerifyStyle.createFont(Font.PLAIN);
            configureCell(name + ":" + statement.line, column, font, VerifyStyle.SECONDARY_TEXT, background);
        } else if (column == STATEMENT_COLUMN) {
            Color color = row.isReached() ? VerifyStyle.TEXT : VerifyStyle.SECONDARY_TEXT;
            configureCell(statement.expression, column, VerifyStyle.CODE_FONT, color, background);
        } else {
            long count = row.counts[column - TRUE_COLUMN];
            Color color = count == 0 ? VerifyStyle.SECONDARY_TEXT
                    : column == TRUE_COLUMN ? VerifyStyle.SUCCESS_TEXT : VerifyStyle.FAILURE_TEXT;
            Font font = VerifyStyle.createFont(color == VerifyStyle.FAILURE_TEXT ? Font.BOLD : Font.PLAIN);
            configureCell(String.format("%,d", count), column, font, color, background);
        }
        // The space prevents Swing from interpreting the text as HTML.
        cell.setToolTipText(" " + statement.file + ":" + statement.line + ": " + statement.expression);
        return cell;
    }

    private void configureCell(String text, int column, Font font, Color foreground, Color background) {
        cell.setText(text);
        cell.setFont(font);
        cell.setForeground(foreground);
        cell.setBackground(background);
        cell.setHorizontalAlignment(column >= TRUE_COLUMN ? JLabel.RIGHT : JLabel.LEFT);
        cell.setBorder(BorderFactory.createCompoundBorder(
                BorderFactory.createMatteBorder(0, 0, 1, 0, VerifyStyle.ROW_SEPARATOR),
                BorderFactory.createEmptyBorder(6, 12, 6, 12)));
    }

    /** A snapshot of a statement's counts, which must not change while the rows are sorted. */
    private static final class Row {
        final Verify statement;
        final long[] counts;

        Row(Verify statement) {
            this.statement = statement;
            counts = new long[] {statement.trueCount.get(), statement.falseCount.get(), statement.thrownCount.get()};
        }

        boolean hasFailed() {
            return counts[1] + counts[2] > 0;
        }

        boolean isReached() {
            return counts[0] > 0 || hasFailed();
        }
    }

    /** Provides the values for sorting and for screen readers. */
    private final class Model extends AbstractTableModel {
        private static final long serialVersionUID = 1L;

        @Override
        public int getRowCount() {
            return rows.size();
        }

        @Override
        public int getColumnCount() {
            return TITLES.length;
        }

        @Override
        public String getColumnName(int column) {
            return TITLES[column];
        }

        @Override
        public Class<?> getColumnClass(int column) {
            return column >= TRUE_COLUMN ? Long.class : String.class;
        }

        @Override
        public Object getValueAt(int index, int column) {
            Row row = rows.get(index);
            if (column == LOCATION_COLUMN) {
                return String.format("%s:%7d", row.statement.file, row.statement.line);
            }
            return column == STATEMENT_COLUMN ? row.statement.expression : (Object) row.counts[column - TRUE_COLUMN];
        }
    }
}
