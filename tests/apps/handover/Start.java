import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.Selector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.stream.IntStream;

/**
 * A server that loads its catalog on another thread, and hands over in the way that -Dhow names. -Don and -Doff
 * plant delays, such as "sleep:300,cpu:200", in that work and in threads that nothing waits for. Each plant prints
 * the wall and CPU time that it took.
 */
public class Start {
    static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();
    static volatile long sink;

    interface Work {
        void run() throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        spin(60);
        for (String plant : plants("off"))
            start("telemetry", () -> Background.run(plant));
        String how = System.getProperty("how");
        if (how.startsWith("early")) {
            Thread bootstrap = start("bootstrap", () -> {
                loadCatalog();
                serve();
            });
            while (how.equals("early-poll") && bootstrap.isAlive())
                Thread.sleep(40);
            return;
        }
        handOver(how);
        serve();
    }

    static void handOver(String how) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(2);
        CountDownLatch done = new CountDownLatch(1);
        switch (how) {
        case "future" -> pool.submit(() -> run(Start::loadCatalog)).get();
        case "join" -> start("loader", Start::loadCatalog).join();
        case "latch" -> {
            pool.execute(() -> run(() -> {
                loadCatalog();
                done.countDown();
                refreshCaches();
            }));
            done.await();
        }
        case "monitor" -> {
            start("loader", () -> {
                synchronized (Start.class) {
                    done.countDown();
                    loadCatalog();
                }
                refreshCaches();
            });
            done.await();
            synchronized (Start.class) {
                sink++;
            }
        }
        case "queue" -> {
            BlockingQueue<String> loaded = new ArrayBlockingQueue<>(1);
            pool.execute(() -> run(() -> {
                loadCatalog();
                loaded.put("catalog");
            }));
            loaded.take();
        }
        case "fork-join" -> {
            var task = new ForkJoinPool(2).submit(() -> run(() -> {
                done.countDown();
                loadCatalog();
            }));
            done.await();
            task.join();
        }
        case "parallel" -> {
            Thread main = Thread.currentThread();
            IntStream.range(0, 2).parallel().forEach(part -> run(() -> {
                if (Thread.currentThread() == main) {
                    done.await();
                } else {
                    done.countDown();
                    loadCatalog();
                }
            }));
        }
        case "relay" -> CompletableFuture.runAsync(() -> spin(80), pool)
            .thenRunAsync(() -> run(() -> start("loader", Start::loadCatalog).join()), pool)
            .thenRunAsync(() -> spin(80), pool)
            .get();
        case "event-loop" -> {
            Selector selector = Selector.open();
            start("event-loop", () -> {
                selector.select();
                spin(80);
                done.countDown();
                selector.select();
            });
            pool.execute(() -> run(() -> {
                loadCatalog();
                selector.wakeup();
            }));
            done.await();
        }
        case "not-at-all" -> loadCatalog();
        case "poll" -> {
            start("loader", () -> {
                loadCatalog();
                done.countDown();
            });
            while (done.getCount() > 0)
                Thread.sleep(40);
        }
        case "virtual" -> ((Thread) Thread.class.getMethod("startVirtualThread", Runnable.class)
            .invoke(null, (Runnable) () -> run(Start::loadCatalog))).join();
        default -> throw new IllegalArgumentException(how);
        }
    }

    static void loadCatalog() throws Exception {
        spin(80);
        for (String text : plants("on")) {
            Plant plant = new Plant(text);
            switch (plant.kind) {
            case "sleep" -> Catalog.retry(plant.ms);
            case "retries" -> Catalog.retryOften(plant.ms);
            case "socket" -> Catalog.fetch(plant.ms);
            default -> Catalog.index(plant.ms);
            }
            plant.report("on");
        }
        spin(80);
    }

    static void refreshCaches() {
        spin(150);
    }

    static void serve() throws IOException {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        start("acceptor", server::accept);
        System.out.println("ready");
    }

    static class Plant {
        final String kind;
        final int ms;
        final long wall = System.nanoTime(), used = cpuNanos();

        Plant(String text) {
            kind = text.split(":")[0];
            ms = Integer.parseInt(text.split(":")[1]);
        }

        void report(String place) {
            System.out.println(String.join(" ", place, kind, Long.toString((System.nanoTime() - wall) / 1000000),
                Long.toString((cpuNanos() - used) / 1000000)));
        }
    }

    static class Catalog {
        static void retry(int ms) throws Exception {
            Thread.sleep(ms);
        }

        static void retryOften(int ms) throws Exception {
            for (int slept = 0; slept < ms; slept += 50)
                Thread.sleep(50);
        }

        static void fetch(int ms) throws Exception {
            try (Socket socket = slowSocket(ms)) {
                socket.getInputStream().read();
            }
        }

        static void index(int ms) {
            spin(ms);
        }
    }

    static class Background {
        static void run(String text) throws Exception {
            Plant plant = new Plant(text);
            switch (plant.kind) {
            case "sleep" -> backOff(plant.ms);
            case "socket" -> upload(plant.ms);
            default -> compress(plant.ms);
            }
            plant.report("off");
        }

        static void backOff(int ms) throws Exception {
            Thread.sleep(ms);
        }

        static void upload(int ms) throws Exception {
            try (Socket socket = slowSocket(ms)) {
                socket.getInputStream().read();
            }
        }

        static void compress(int ms) {
            spin(ms);
        }
    }

    /** The server on -Dport answers after as many hundredths of a second as it is sent. */
    static Socket slowSocket(int ms) throws IOException {
        Socket socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("port"));
        socket.getOutputStream().write(ms / 10);
        return socket;
    }

    static String[] plants(String place) {
        String plants = System.getProperty(place, "");
        return plants.isEmpty() ? new String[0] : plants.split(",");
    }

    /** A virtual thread has no CPU time of its own. */
    static long cpuNanos() {
        long used = THREADS.getCurrentThreadCpuTime();
        return used < 0 ? System.nanoTime() : used;
    }

    static void spin(int ms) {
        long state = 1;
        for (long end = cpuNanos() + ms * 1000000L; cpuNanos() < end;)
            for (int i = 0; i < 100000; i++)
                sink = state = state * 31 + i;
    }

    static void run(Work work) {
        try {
            work.run();
        } catch (Exception failure) {
            throw new IllegalStateException(failure);
        }
    }

    static Thread start(String name, Work work) {
        Thread thread = new Thread(() -> run(work), name);
        thread.start();
        return thread;
    }
}
