import org.apache.catalina.startup.Tomcat;

/** Serves a war on a free loopback port, which it prints. The arguments are Tomcat's base directory and the war. */
final class WarServer {
    private WarServer() {}

    public static void main(String[] args) throws Exception {
        Tomcat tomcat = new Tomcat();
        tomcat.setBaseDir(args[0]);
        tomcat.setPort(0);
        tomcat.getConnector().setProperty("address", "127.0.0.1");
        tomcat.getHost().setAppBase(args[0]);
        tomcat.setAddDefaultWebXmlToWebapp(false);
        tomcat.addWebapp("", args[1]);
        tomcat.start();
        System.out.println("listening on port " + tomcat.getConnector().getLocalPort());
        Thread.currentThread().join();
    }
}
