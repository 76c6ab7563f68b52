#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

#include "jvm/collectors.h"
#include "parse/stacks/collapsed_frame.h"
#include "tree/catalog.h"

static const struct naming_options defaults;

static const struct spelling *adopt(struct catalog *catalog, const char *spelling)
{
    struct recording recording;
    catalog_init(catalog, &defaults, NULL);
    recording_init(&recording, "test");
    frame_table_add(&recording.frames, collapsed_frame(spelling, strlen(spelling)));
    catalog_adopt(catalog, &recording, &(struct error){0});
    recording_free(&recording);
    return &catalog->spellings.items[0];
}

static void frames_lose_what_changes_between_runs(void **state)
{
    static const char *const cases[][2] = {
        {"a/A$$Lambda$1/1831932724.run_[0]", "a.A$$Lambda.run"},
        {"a/A$$Lambda$233/0x0000000800d4c1f0.get", "a.A$$Lambda.get"},
        {"a/A$$Lambda$276.0x00007f2dd42215a0.accept_[i]", "a.A$$Lambda.accept"},
        {"a/A$$Lambda.0x00007ffa600c4da0.add_[j]", "a.A$$Lambda.add"},
        {"a.A$$Lambda+0x00007f8177090218/543846639.run", "a.A$$Lambda.run"},
        {"a.A$$Lambda$12+0x00007f8177090218.543846639.run", "a.A$$Lambda.run"},
        {"java/lang/invoke/LambdaForm$MH.0x00007fac04002000.invoke_[0]",
         "java.lang.invoke.LambdaForm$MH.invoke"},
        {"java/lang/invoke/LambdaForm$DMH/1234567.invokeStatic_L3_L",
         "java.lang.invoke.LambdaForm$DMH.invokeStatic_L3_L"},
        {"java/lang/String$$StringConcat/0x000000000b040c00.concat", "java.lang.String$$StringConcat.concat"},
        {"a/A$$TypeSwitch+0x00007f8177090218/5438466.typeSwitch", "a.A$$TypeSwitch.typeSwitch"},
        {"a/A$$InjectedInvoker/0x0000000800c0a400.invoke_V", "a.A$$InjectedInvoker.invoke_V"},
        {"jdk/proxy2/$Proxy41.find_[0]", "jdk.proxy.$Proxy.find"},
        {"com/sun/proxy/$Proxy7.find", "com.sun.proxy.$Proxy.find"},
        {"jdk/internal/reflect/GeneratedMethodAccessor120.invoke",
         "jdk.internal.reflect.GeneratedMethodAccessor.invoke"},
        {"a/A$$EnhancerBySpringCGLIB$$155ee6c5.CGLIB$bean$3", "a.A$$EnhancerBySpringCGLIB.CGLIB$bean"},
        {"a/A$$EnhancerBySpringCGLIB$$1a$$FastClassBySpringCGLIB$$2b.invoke",
         "a.A$$EnhancerBySpringCGLIB$$FastClassBySpringCGLIB.invoke"},
        {"a/A$$SpringCGLIB$$0.bean", "a.A$$SpringCGLIB.bean"},
        {"a/A$$SpringCGLIB$$FastClass$$1.invoke", "a.A$$SpringCGLIB$$FastClass.invoke"},
        {"a/A$HibernateProxy$mFwXYviZ.getId", "a.A$HibernateProxy.getId"},
        {"a/A$ByteBuddy$x7Gh2kLm.call", "a.A$ByteBuddy.call"},
        {"a/A$MockitoMock$123456789.call", "a.A$MockitoMock.call"},
        {"a/A$$EnhancerByGuice$$9f3c21aa.call", "a.A$$EnhancerByGuice.call"},
        {"shop/core$price$fn__1234.invoke", "shop.core$price$fn.invoke"},
        {"/tmp/libnetty_transport_native_epoll_x86_6412345678901234.so",
         "libnetty_transport_native_epoll_x86_64.so"},
        {"librocksdbjni8817264512093.so", "librocksdbjni.so"},
        {"libzstd-jni-1.5.1-1234567890123.so", "libzstd-jni-1.5.1.so"},
        {"sqlite-3.45.1.0-0f8fad5b-d9cb-469f-a165-70867728950e-libsqlitejdbc.so",
         "sqlite-3.45.1.0-libsqlitejdbc.so"},
        {"I2C/C2I adapters(0xba)@0x00007f2b0d046d60", "I2C/C2I adapters"},
        {"java/lang/String.length:42_[1]", "java.lang.String.length"},
        {"libjvm.so`Compile::Optimize", "Compile::Optimize"},
        {"java/lang/String:::length_[j]", "java.lang.String.length"},
        /* These are stable. */
        {"a/A$1.lambda$main$0_[0]", "a.A$1.lambda$main$0"},
        {"java/util/zip/CRC32.update_[0]", "java.util.zip.CRC32.update"},
        {"/usr/lib/libz.so.1.2.13", "/usr/lib/libz.so.1.2.13"},
        {"a/A.get(Ljava/lang/String;)V_[0]", "a.A.get(Ljava.lang.String|)V"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct catalog catalog;
        adopt(&catalog, cases[i][0]);
        catalog_name_frames(&catalog, &(uint32_t){0}, 1, FORM_JVM);
        assert_string_equal(catalog_text(&catalog, catalog_frame_name(&catalog, 0, FORM_JVM)), cases[i][1]);
        catalog_free(&catalog);
    }
}

static void threads_become_their_pools(void **state)
{
    static const char *const cases[][2] = {
        {"qtp1234567-21", "[qtp]"},
        {"qtp1415439780-19-acceptor-0@6bbe9f9a-Connector@a7e2d9d{HTTP/1.1}{127.0.0.1:19090}",
         "[qtp-acceptor]"},
        {"Connector-Scheduler-a7e2d9d-1", "[Connector-Scheduler]"},
        {"http-nio-8080-exec-3", "[http-nio-exec]"},
        {"ForkJoinPool-1-worker-2", "[ForkJoinPool-worker]"},
        {"G1 Conc#0", "[G1 Conc]"},
        {"Log4j2-TF-1-AsyncLogger", "[Log4j2-TF-AsyncLogger]"},
        {"RMI TCP Connection(3)-10.0.0.7", "[RMI TCP Connection]"},
        {"", "[unnamed]"},
    };
    struct catalog catalog;
    catalog_init(&catalog, &defaults, NULL);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t *name = catalog_name_threads(&catalog, cases[i], 1, true);
        assert_string_equal(catalog_text(&catalog, *name), cases[i][1]);
        free(name);
    }
    catalog_free(&catalog);
}

static void frames_have_their_type_and_origin(void **state)
{
    static const struct {
        const char *spelling;
        enum frame_type type;
        enum origin origin;
    } cases[] = {
        {"com/acme/A.b_[0]", FRAME_INTERPRETED, ORIGIN_OWN},
        {"com.acme.graphql.A.b", FRAME_JAVA, ORIGIN_OWN},
        {"app/org/eclipse/jetty/A.b_[1]", FRAME_C1, ORIGIN_FRAMEWORK},
        {"java/util/A.b_[i]", FRAME_INLINED, ORIGIN_JDK},
        {"Compile::Optimize", FRAME_JVM, ORIGIN_NATIVE},
        {"JVM_Sleep", FRAME_JVM, ORIGIN_NATIVE},
        {"itable stub", FRAME_JVM, ORIGIN_NATIVE},
        {"unlink_chunk.constprop.0", FRAME_NATIVE, ORIGIN_NATIVE},
        {"libz.so.1.2.13", FRAME_NATIVE, ORIGIN_NATIVE},
        {"do_futex_[k]", FRAME_KERNEL, ORIGIN_NATIVE},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        struct catalog catalog;
        const struct spelling *spelling = adopt(&catalog, cases[i].spelling);
        assert_int_equal(spelling->type, cases[i].type);
        assert_int_equal(spelling->origin, cases[i].origin);
        catalog_free(&catalog);
    }
}

/* A misplaced *, or a row that another row overrides, would otherwise fail silently. */
static void every_pattern_of_every_rule_is_reachable(void **state)
{
    struct lookup *lookup = lookup_new();
    for (const struct frame_rule *rule = frame_rules; rule < frame_rules + frame_rule_count; rule++) {
        char *names = memory_copy_string(rule->names), *rest;
        for (char *pattern = strtok_r(names, " ", &rest); pattern; pattern = strtok_r(NULL, " ", &rest)) {
            assert_true(strcspn(pattern, "*") + 1 >= strlen(pattern));
            char *name = text_format("%s%.*s%s", *pattern == '.' ? "a.A" : "", (int)strcspn(pattern, "*"),
                                     pattern, strchr(pattern, '*') ? "X" : "");
            struct meaning meaning = lookup_meaning(lookup, name, true);
            assert_int_equal(meaning.traits & rule->traits, rule->traits);
            assert_true(!rule->activity || meaning.activity == rule->activity);
            assert_true(!rule->origin || meaning.origin == rule->origin);
            free(name);
        }
        free(names);
    }
    lookup_free(lookup);
}

static void collectors_are_told_from_a_frame_or_a_thread(void **state)
{
    static const struct {
        const char *collector, *frame, *thread;
    } cases[] = {
        {"Serial", "DefNewGeneration::collect", NULL},
        {"CMS", "ParNewGeneration::collect", "CMS Main Thread"},
        {"Parallel", "PSScavenge::invoke", "ParGC Thread#0"},
        {"G1", "G1CollectedHeap::do_collection_pause", "G1 Conc#0"},
        {"ZGC", "ZMark::work", "ZWorkerYoung#0"},
        {"Shenandoah", "ShenandoahHeap::allocate_memory", "Shenandoah Cont"},
    };
    assert_int_equal(COUNT_OF(cases), collector_count);
    struct lookup *lookup = lookup_new();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        uint32_t traits = lookup_meaning(lookup, cases[i].frame, false).traits;
        assert_string_equal(collector_of_traits(traits)->name, cases[i].collector);
        if (cases[i].thread) {
            struct thread_identity thread = thread_identify(cases[i].thread, 0);
            assert_int_equal(thread.role, ROLE_GC);
            assert_string_equal(collector_of_traits(thread.traits)->name, cases[i].collector);
        }
    }
    assert_null(collector_of_traits(lookup_meaning(lookup, "WorkerThread::run", false).traits));
    lookup_free(lookup);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(frames_lose_what_changes_between_runs),
        cmocka_unit_test(threads_become_their_pools),
        cmocka_unit_test(frames_have_their_type_and_origin),
        cmocka_unit_test(every_pattern_of_every_rule_is_reachable),
        cmocka_unit_test(collectors_are_told_from_a_frame_or_a_thread),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
