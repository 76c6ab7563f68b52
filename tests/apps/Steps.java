import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;

/** A start that does what its arguments say, in order: `sleep=400 serve=8080 up`. */
public class Steps {
    static volatile long sink;
    static volatile int status = 503;

    static void awaitLicence(long milliseconds) {
        try {
            Thread.sleep(milliseconds);
        } catch (InterruptedException interruption) {
            throw new IllegalStateException(interruption);
        }
    }

    /** Until the clock has moved on so far, however little CPU it got. */
    static void spin(long milliseconds) {
        for (long end = System.nanoTime() + milliseconds * 1_000_000; System.nanoTime() < end; )
            for (int i = 0; i < 100_000; i++) sink += i;
    }

    static void compute(long millions) {
        for (long i = 0; i < millions * 1_000_000; i++) sink += i;
    }

    static void handleRequest(long milliseconds) {
        spin(milliseconds);
    }

    static void serve(ServerSocket server) {
        for (;;) {
            try (Socket client = server.accept()) {
                byte[] request = new byte[4096];
                int length = client.getInputStream().read(request);
                if (length > 0 && new String(request, 0, length).startsWith("GET /work")) handleRequest(150);
                client.getOutputStream().write(("HTTP/1.1 " + status + " \r\nContent-Length: 0\r\n\r\n").getBytes());
            } catch (IOException hungUp) {
                // A probe of the port sends nothing.
            }
        }
    }

    static Thread begin(Runnable task) {
        Thread thread = new Thread(task);
        thread.start();
        return thread;
    }

    public static void main(String[] arguments) throws Exception {
        Thread beside = null;
        for (String argument : arguments) {
            String[] step = argument.split("=", 2);
            switch (step[0]) {
                case "sleep" -> awaitLicence(Long.parseLong(step[1]));
                case "spin" -> spin(Long.parseLong(step[1]));
                case "compute" -> compute(Long.parseLong(step[1]));
                case "sleep-beside" -> beside = begin(() -> awaitLicence(Long.parseLong(step[1])));
                case "compute-beside" -> beside = begin(() -> compute(Long.parseLong(step[1])));
                case "join" -> beside.join();
                case "say" -> System.out.println(step[1]);
                case "need" -> System.getProperty(step[1]).length();
                case "up" -> status = 200;
                case "stay" -> Thread.currentThread().join();
                case "serve" -> {
                    ServerSocket server = new ServerSocket(Integer.parseInt(step[1]), 50, InetAddress.getLoopbackAddress());
                    begin(() -> serve(server));
                }
                default -> throw new IllegalArgumentException(argument);
            }
        }
    }
}
