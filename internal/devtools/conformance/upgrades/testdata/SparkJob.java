import org.apache.spark.SparkConf;
import org.apache.spark.api.java.JavaSparkContext;
import scala.Tuple2;

/** Runs a local job with a shuffle, on the lines of the file args[0]. */
public class SparkJob {
    public static void main(String[] args) {
        SparkConf conf = new SparkConf().setMaster("local[1]").setAppName("job").set("spark.ui.enabled", "false")
            .set("spark.driver.host", "127.0.0.1").set("spark.driver.bindAddress", "127.0.0.1");
        try (JavaSparkContext context = new JavaSparkContext(conf)) {
            long keyCount = context.textFile(args[0], 1)
                .mapToPair(line -> new Tuple2<>(line.isEmpty(), 1)).reduceByKey(Integer::sum).count();
            if (keyCount != 2) {
                throw new AssertionError("keyCount is " + keyCount + ", expected 2");
            }
        }
    }
}
