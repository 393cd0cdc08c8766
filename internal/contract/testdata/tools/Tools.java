import java.io.ByteArrayInputStream;
import java.util.*;
import org.jacoco.agent.rt.RT;
import org.jacoco.core.analysis.*;
import org.jacoco.core.tools.ExecFileLoader;
import org.mockito.Mockito;

/** Uses mocks, and prints the number of lines of Cart that JaCoCo has covered. */
public class Tools {
    public interface Catalog {
        String findName(String id);
    }

    public static class Cart {
        final List<Integer> prices = new ArrayList<>();

        public int getCount() {
            return prices.size();
        }

        public final boolean isOpen() {
            return true;
        }

        public void addPrice(int price) {
            prices.add(price);
        }
    }

    public static void main(String[] args) throws Exception {
        Cart cart = Mockito.mock(Cart.class);
        Mockito.when(cart.getCount()).thenReturn(3);
        cart.isOpen();
        Mockito.doNothing().when(cart).addPrice(Mockito.anyInt());
        Catalog catalog = Mockito.mock(Catalog.class);
        catalog.findName(null);
        Mockito.spy(new Cart()).addPrice(1);
        new Cart().addPrice(0); // violates price > 0

        ExecFileLoader loader = new ExecFileLoader();
        loader.load(new ByteArrayInputStream(RT.getAgent().getExecutionData(false)));
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(loader.getExecutionDataStore(), coverage).analyzeAll(new java.io.File("classes/Tools$Cart.class"));
        System.out.println("covered: " + coverage.getClasses().iterator().next().getLineCounter().getCoveredCount());
    }
}
