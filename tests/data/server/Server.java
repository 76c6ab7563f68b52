import com.sun.net.httpserver.HttpServer;
import java.net.InetAddress;
import java.net.InetSocketAddress;

/** Works for a while, then answers every request. Compiled with SLOW set, it also preloads a cache. */
public class Server {
    static final boolean SLOW = false;
    static volatile long sink;

    static void work(long milliseconds) {
        for (long end = System.nanoTime() + milliseconds * 1_000_000; System.nanoTime() < end; )
            for (int i = 0; i < 100_000; i++) sink += i;
    }

    static void preloadCache() {
        work(1000);
    }

    public static void main(String[] arguments) throws Exception {
        work(200);
        if (SLOW) preloadCache();
        int port = Integer.parseInt(System.getenv("PORT"));
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        server.createContext("/", exchange -> exchange.sendResponseHeaders(204, -1));
        server.start();
    }
}
