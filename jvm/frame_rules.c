#include "jvm/frame_rules.h"

#include "base/memory.h"

const struct frame_rule frame_rules[] = {
    /* Threads, known by the frames at the bottom of their stacks. */
    {".main", .traits = TRAIT_MAIN_METHOD},
    {"JavaMain jni_DestroyJavaVM JNI_CreateJavaVM sun.launcher.LauncherHelper.* "
     "org.springframework.boot.SpringApplication.run com.oracle.svm.core.JavaMainWrapper.*",
     .traits = TRAIT_STARTUP},
    {"CompileBroker::compiler_thread_loop", .traits = TRAIT_COMPILER | TRAIT_HOTSPOT},
    {"Compiler::compile_method Compiler::initialize", .traits = TRAIT_C1, .thread = "C1 CompilerThread"},
    {"C2Compiler::compile_method C2Compiler::initialize", .traits = TRAIT_C2, .thread = "C2 CompilerThread"},
    {"JVMCICompiler::compile_method JVMCIRuntime::compile_method", .traits = TRAIT_C2,
     .thread = "JVMCI CompilerThread"},
    {"ConcurrentGCThread::run GangWorker::run GangWorker::loop WorkerThread::run GCTaskThread::run",
     .traits = TRAIT_GC_THREAD},
    {"G1ConcurrentMarkThread::run_service", .thread = "G1 Main Marker"},
    {"G1ConcurrentRefineThread::run_service", .thread = "G1 Refine"},
    {"G1ServiceThread::run_service", .thread = "G1 Service"},
    {"ShenandoahControlThread::run_service", .thread = "Shenandoah Control"},
    {"ZDirector::run_*", .thread = "ZDirector"},
    {"ZDriver::run_* ZDriverMajor::run_* ZDriverMinor::run_*", .thread = "ZDriver"},
    {"ZStat::run_*", .thread = "ZStat"},
    {"ZUncommitter::run_*", .thread = "ZUncommitter"},
    {"VMThread::run", .traits = TRAIT_VM_THREAD | TRAIT_HOTSPOT, .thread = "VM Thread"},
    {"WatcherThread::run", .traits = TRAIT_VM_THREAD, .thread = "VM Periodic Task"},
    {"MonitorDeflationThread::*", .traits = TRAIT_VM_THREAD, .thread = "Monitor Deflation"},
    {"JLI_Launch ServiceThread::service_thread_entry NotificationThread::notification_thread_entry "
     "signal_thread_entry attach_listener_thread_entry NMethodSweeper::sweeper_loop recorderthread_entry "
     "JfrThreadSampler::run java.lang.ref.Reference$ReferenceHandler.run "
     "java.lang.ref.Finalizer$FinalizerThread.run jdk.internal.ref.CleanerImpl.run",
     .traits = TRAIT_VM_THREAD},
    {"VM_G1* VM_GenCollect* VM_SerialCollect* VM_SerialGC* VM_ParallelGC* VM_ParallelCollect* VM_Z* VM_X* "
     "VM_Shenandoah* VM_CGC_Operation* VM_CMS* VM_CollectFor* VM_GC_* DefNewGeneration::collect "
     "GenCollectedHeap::do_collection SerialHeap::collect_at_safepoint",
     .traits = TRAIT_GC_OPERATION, .activity = ACTIVITY_GC},

    {"VM_CollectForMetadataAllocation::*", .traits = TRAIT_METASPACE_GC},

    /* Waits. The JVM's and the JDK's own frames are listed too, because libc often has no symbols. */
    {"__timedwait* __lll_lock_wait pthread_cond_wait* __pthread_cond_wait* "
     "___pthread_cond_wait sem_wait* __new_sem_wait* __pthread_clockjoin_ex pthread_join __psynch_cvwait "
     "PosixSemaphore::wait Parker::park PlatformEvent::park* os::PlatformEvent::park* PlatformMonitor::wait "
     "os::PlatformMonitor::wait LinuxWaitBarrier::wait CallJavaMainInNewThread ContinueInNewThread0 "
     "jdk.internal.misc.Unsafe.park sun.misc.Unsafe.park java.lang.Object.wait* "
     "java.lang.VirtualThread.takeVirtualThreadListToUnblock "
     "java.lang.ref.Reference.waitForReferencePendingList epoll_wait epoll_pwait* __GI_epoll_pwait* kevent "
     "poll __poll __GI___poll ppoll accept accept4 __GI_accept __libc_accept sun.nio.ch.EPoll.wait "
     "sun.nio.ch.EPollArrayWrapper.epollWait sun.nio.ch.KQueue.poll sun.nio.ch.Net.accept "
     "sun.nio.ch.ServerSocketChannelImpl.accept0 java.net.PlainSocketImpl.socketAccept "
     "sun.nio.fs.LinuxWatchService.poll io.netty.channel.epoll.Native.epollWait* "
     "java.lang.ProcessHandleImpl.waitFor*",
     .traits = TRAIT_PARKED},
    {"pthread_cond_timedwait* __pthread_cond_timedwait* ___pthread_cond_timedwait* "
     "__GI___pthread_cond_timedwait* sem_timedwait nanosleep "
     "__nanosleep clock_nanosleep* __clock_nanosleep os::naked_short_sleep java.lang.Thread.sleep*",
     .traits = TRAIT_PARKED | TRAIT_TIMED},
    {"java.util.concurrent.locks.LockSupport.parkNanos java.util.concurrent.locks.LockSupport.parkUntil",
     .traits = TRAIT_TIMED},
    {"syscall __syscall_cp* __cp_begin __cp_end __syscall_cancel* __internal_syscall_cancel",
     .traits = TRAIT_LIBC},
    {"sun.nio.ch.Net.poll sun.nio.ch.Net.connect0 sun.nio.ch.SocketDispatcher.read0 "
     "java.net.SocketInputStream.socketRead0 java.net.PlainSocketImpl.socketConnect "
     "java.net.Inet4AddressImpl.lookupAllHostAddr java.net.Inet6AddressImpl.lookupAllHostAddr",
     .traits = TRAIT_PARKED},
    {"sun.nio.ch.NioSocketImpl.read sun.nio.ch.NioSocketImpl.connect java.net.SocketInputStream.socketRead0 "
     "java.net.PlainSocketImpl.socketConnect java.net.InetAddress.getAllByName*",
     .traits = TRAIT_HELD_UP | TRAIT_TIMED},
    {"ObjectMonitor::enter* InstanceKlass::initialize_impl java.util.concurrent.locks.ReentrantLock.lock "
     "java.util.concurrent.locks.ReentrantReadWriteLock$*",
     .traits = TRAIT_HELD_UP},
    {"G1CollectedHeap::attempt_allocation_slow G1CollectedHeap::attempt_allocation_humongous "
     "CollectedHeap::satisfy_failed_metadata_allocation CollectorPolicy::satisfy_failed_metadata_allocation "
     "GenCollectedHeap::mem_allocate_work GenCollectorPolicy::mem_allocate_work "
     "SerialHeap::mem_allocate_work ParallelScavengeHeap::mem_allocate* ZPageAllocator::alloc_page_stall "
     "ShenandoahPacer::pace_for_alloc",
     .clues = CLUE_PAUSED, .traits = TRAIT_STALL, .activity = ACTIVITY_GC},
    {"SafepointSynchronize::block Mutex::lock_contended ServiceThread::enqueue_deferred_event",
     .traits = TRAIT_STALL, .activity = ACTIVITY_VM},
    /* Waking another thread is where the scheduler takes a scarce CPU away. */
    {"___pthread_cond_broadcast ___pthread_cond_signal pthread_cond_broadcast* pthread_cond_signal* "
     "__lll_lock_wake __new_sem_post",
     .traits = TRAIT_STALL},
    {"jni_DestroyJavaVM sun.nio.fs.AbstractWatchService.take java.lang.Shutdown.exit "
     "org.apache.catalina.core.StandardServer.await org.apache.catalina.startup.Catalina.await "
     "org.eclipse.jetty.server.Server.join org.eclipse.jetty.util.thread.QueuedThreadPool.join "
     "io.grpc.internal.ServerImpl.awaitTermination io.quarkus.runtime.Quarkus.waitForExit "
     "io.quarkus.runtime.ApplicationLifecycleManager.waitForExit "
     "io.quarkus.runtime.Application.awaitShutdown reactor.netty.DisposableChannel.onDispose "
     "kafka.server.KafkaRaftServer.awaitShutdown kafka.server.KafkaServer.awaitShutdown "
     "org.apache.camel.main.MainSupport.waitUntilCompleted sun.nio.ch.ServerSocketChannelImpl.accept",
     .traits = TRAIT_AFTER_READY},

    {"sun.nio.fs.AbstractWatchService.take sun.nio.ch.ServerSocketChannelImpl.accept",
     .traits = TRAIT_MAY_BE_BEFORE_READY},

    /* What the path follows. */
    {"jdk.internal.misc.Unsafe.park sun.misc.Unsafe.park java.lang.Object.wait* ObjectMonitor::enter* "
     "ObjectMonitor::wait "
     "InstanceKlass::initialize_impl",
     .clues = CLUE_AWAITS},
    {"java.util.concurrent.FutureTask.awaitDone java.util.concurrent.CompletableFuture.waitingGet "
     "java.util.concurrent.CompletableFuture.timedGet java.util.concurrent.ForkJoinTask.awaitDone "
     "java.util.concurrent.ForkJoinTask.externalAwaitDone "
     "java.util.concurrent.ThreadPoolExecutor.awaitTermination",
     .clues = CLUE_AWAITS_TASK},
    {"java.util.concurrent.FutureTask.run java.util.concurrent.CompletableFuture$* "
     "java.util.concurrent.ForkJoinTask.doExec",
     .clues = CLUE_RUNS_TASK},
    {"java.lang.Thread.start", .clues = CLUE_STARTS_THREAD},
    {"sun.nio.ch.SelectorImpl.lockAndDoSelect sun.nio.ch.ServerSocketChannelImpl.accept "
     "java.net.ServerSocket.accept "
     "io.netty.channel.epoll.Native.epollWait* io.netty.channel.kqueue.Native.keventWait",
     .clues = CLUE_LISTENS},
    {"SafepointSynchronize::block VMThread::execute GCLocker::stall_until_clear", .clues = CLUE_PAUSED},
    {"java.lang.Shutdown.exit java.lang.Shutdown.shutdown java.lang.Shutdown.runHooks "
     "java.lang.Shutdown.halt* "
     "java.lang.Terminator$1.handle",
     .clues = CLUE_SHUTDOWN},
    {"java.lang.VirtualThread* jdk.internal.vm.Continuation.*", .clues = CLUE_VIRTUAL},
    {"[launch]", .activity = ACTIVITY_LAUNCH},

    {"[unknown_Java] [no_Java_frame] [not_walkable_Java] [not_walkable_not_Java] [unknown_not_Java] "
     "[unknown_state] [skipped] [frame_buffer_overflow] "
     "[storage_overflow] [jvmtiError] [break_* unknown_Java no_Java_frame not_walkable_Java "
     "not_walkable_not_Java unknown_not_Java",
     .traits = TRAIT_UNWALKED},

    /* async-profiler's signal handlers, and what the JVM calls it for. */
    {"WallClock::signalHandler CTimer::signalHandler CpuEngine::signalHandler PerfEvents::signalHandler "
     "Profiler::recordSample Profiler::timerLoop VM::ClassPrepare VM::VMInit VM::loadMethodIDs "
     "VM::loadAllMethodIDs "
     "Profiler::DynamicCodeGenerated Profiler::CompiledMethodLoad",
     .traits = TRAIT_PROFILER},

    /* Activities. The innermost one on a stack wins. */
    {".loadClass java.lang.ClassLoader.defineClass* java.lang.ClassLoader.findBootstrapClass* "
     "SystemDictionary::load_instance_class*",
     .activity = ACTIVITY_CLASS_LOADING},
    {"Verifier::verify ClassVerifier::* VerifyClassForMajorVersion", .activity = ACTIVITY_VERIFICATION},
    {"InstanceKlass::link_class_impl", .activity = ACTIVITY_CLASS_LOADING},
    {".<clinit>", .activity = ACTIVITY_CLASS_INIT},
    {"java.lang.invoke.MethodHandleNatives.link* java.lang.invoke.MethodHandleNatives.findMethodHandleType "
     "java.lang.invoke.InnerClassLambdaMetafactory.* java.lang.invoke.InvokerBytecodeGenerator.* "
     "LinkResolver::resolve_invokedynamic",
     .activity = ACTIVITY_LAMBDA_LINKAGE},
    {"CompilationPolicy::event TieredThresholdPolicy::event SimpleThresholdPolicy::event",
     .traits = TRAIT_STALL, .activity = ACTIVITY_JIT},
    {"Deoptimization::* [deoptimization] UncommonTrapBlob DeoptimizationBlob",
     .activity = ACTIVITY_DEOPTIMIZATION},
    {"JVM_GC", .activity = ACTIVITY_GC},

    /* Frames of the JVM that have no :: in their names. */
    {"Java_* JVM_* Unsafe_*", .traits = TRAIT_NATIVE_ENTRY},
    {"JVM_* jvm_* jni_* Unsafe_* MHN_* thread_native_entry java_start Interpreter call_stub JavaThread::*",
     .traits = TRAIT_HOTSPOT},

    /* Whose code it is. Frameworks are also recognised when shaded under another package. */
    {"java.* javax.* jdk.* sun.* com.sun.* org.w3c.* org.xml.* org.graalvm.* com.oracle.svm.* kotlin.* "
     "scala.* groovy.* clojure.*",
     .origin = ORIGIN_JDK},
    {"org.springframework.* org.apache.* org.eclipse.* org.hibernate.* org.jboss.* org.glassfish.* "
     "org.wildfly.* org.slf4j.* org.yaml.* org.aspectj.* org.objectweb.* org.codehaus.* org.jetbrains.* "
     "org.bouncycastle.* org.flywaydb.* org.postgresql.* org.mariadb.* org.h2.* org.hsqldb.* org.sqlite.* "
     "org.mongodb.* org.jooq.* org.mybatis.* org.thymeleaf.* org.antlr.* org.joda.* org.json.* org.xnio.* "
     "org.xerial.* org.reactivestreams.* org.quartz.* org.redisson.* org.springdoc.* org.junit.* "
     "org.mockito.* org.gradle.* org.jline.* io.netty.* io.micrometer.* io.micronaut.* io.quarkus.* "
     "io.smallrye.* io.vertx.* io.undertow.* io.grpc.* io.ktor.* io.helidon.* io.dropwizard.* io.javalin.* "
     "io.swagger.* io.opentelemetry.* io.prometheus.* io.lettuce.* io.reactivex.* io.r2dbc.* "
     "io.github.classgraph.* io.github.resilience4j.* com.fasterxml.* com.google.* com.zaxxer.* com.mysql.* "
     "com.mongodb.* com.amazonaws.* com.azure.* com.typesafe.* com.squareup.* com.netflix.* com.codahale.* "
     "com.hazelcast.* com.jayway.* com.ibm.icu.* com.github.benmanes.* com.github.jknack.* net.bytebuddy.* "
     "net.sf.* ch.qos.* software.amazon.* jakarta.* kotlinx.* reactor.* akka.* okhttp3.* okio.* retrofit2.* "
     "feign.* liquibase.* picocli.* joptsimple.* javassist.* freemarker.* oracle.* redis.clients.* "
     "graphql.* dagger.*",
     .origin = ORIGIN_FRAMEWORK},
};

_Static_assert(COUNT_OF(frame_rules) < 128, "see struct meaning");
const size_t frame_rule_count = COUNT_OF(frame_rules);
