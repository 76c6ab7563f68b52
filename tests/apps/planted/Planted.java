import java.util.regex.Pattern;

/** An agent that delays any program's start. Its option is "none", "cpu:MILLISECONDS" or "sleep:MILLISECONDS". */
public class Planted {
    static volatile int sink;

    public static void premain(String option) throws InterruptedException {
        long milliseconds = option.equals("none") ? 0 : Long.parseLong(option.split(":")[1]);
        if (option.startsWith("cpu")) {
            compileRules(milliseconds);
        } else if (option.startsWith("sleep")) {
            awaitVault(milliseconds);
        }
    }

    static void compileRules(long milliseconds) {
        for (long end = System.nanoTime() + milliseconds * 1_000_000; System.nanoTime() < end; ) {
            sink += Pattern.compile("rule-" + sink % 97 + "[a-z]+").flags() + 1;
        }
    }

    static void awaitVault(long milliseconds) throws InterruptedException {
        Thread.sleep(milliseconds);
    }
}
