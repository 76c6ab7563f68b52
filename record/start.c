#include "record/start.h"

#include <math.h>
#include <sys/stat.h>
#include <time.h>

#include "record/figures.h"

/* How often to look for new processes: often until there is a JVM, which may be gone in 30 ms. */
static const double search_ms = 4, refresh_ms = 50;

/* A port is tried every millisecond only from this share of the soonest Ready on, since trying costs CPU. */
static const double near_ready_share = 2. / 3, near_probe_ms = 1, far_probe_ms = 10;

/* A turn that cannot end yet goes on for this long. Looking at every thread more often would slow them. */
static const double overtime_ms = 4;

/* As Kubernetes gives a pod. */
static const double grace_ms = 30000;

/* The java launcher takes less than this to reach the JVM; anything more was a script's time. */
static const double launcher_ms = 50;

int rig_open(struct rig *rig, struct recorder_choice choice, struct error *err)
{
    return site_open(&rig->site, err) < 0 ? -1 : recorder_choose(&rig->recorder, choice, &rig->site, err);
}

void rig_close(struct rig *rig)
{
    recorder_free(&rig->recorder);
    rig_forget_failure(rig);
    site_close(&rig->site);
}

void rig_forget_failure(struct rig *rig)
{
    string_list_free(&rig->last_lines);
    rig->last_lines = (string_list){0};
}

/* Wait for news of any of its jobs, or a signal. */
static int await_news(struct start *start, double timeout_ms, struct error *err)
{
    size_t count = start->jobs.count * JOB_FILES + 1;
    struct pollfd *files = memory_zeroed(count, sizeof *files);
    for (size_t i = 0; i < start->jobs.count; i++)
        job_files(start->jobs.items[i], files + i * JOB_FILES);
    files[count - 1] = (struct pollfd){start->rig->site.signals, POLLIN};
    long long nanoseconds = (long long)(1e6 * fmax(timeout_ms, 0));
    bool has_news =
        ppoll(files, count, &(struct timespec){nanoseconds / 1000000000, nanoseconds % 1000000000}, NULL) > 0;
    free(files);
    if (!has_news)
        return 0;
    ARRAY_EACH (job, start->jobs)
        job_update(*job);
    return site_check(&start->rig->site, err);
}

static struct job *add_job(struct start *start)
{
    ARRAY_PUSH(start->jobs, memory_zeroed(1, sizeof(struct job)));
    return ARRAY_LAST(start->jobs);
}

static int report_exit(struct start *start, const struct job *job, const char *what, const char *more,
                       struct error *err)
{
    struct text how = {0};
    job_describe_exit(job, &how);
    job_last_lines(job, &start->rig->last_lines);
    error_set(err, "%s: %s %s%s", start->variant.label, what, how.data, more);
    free(how.data);
    return -1;
}

/* Returns the milliseconds that it took, or -1. */
static double run_helper(struct start *start, const char *what, const char *command, struct error *err)
{
    struct job *job = add_job(start);
    if (job_prepare(job, &start->rig->site, &(struct kept_command){command}, err) < 0)
        return -1;
    double begin = now_ms(), deadline = begin + start->rig->timeout_ms;
    job_release(job);
    while (!job->exited && !job_is_over(job)) {
        if (now_ms() > deadline) {
            job_last_lines(job, &start->rig->last_lines);
            return error_set(err, "%s: %s did not end within %g s; raise --timeout", start->variant.label,
                             what, start->rig->timeout_ms / 1000);
        }
        if (await_news(start, deadline - now_ms(), err) < 0)
            return -1;
    }
    return job->status ? report_exit(start, job, what, "", err) : now_ms() - begin;
}

static int prepare_launch(struct start *start, struct error *err)
{
    struct rig *rig = start->rig;
    const struct variant *variant = &start->variant;
    if (variant->cpu_limit)
        quota_make(&start->quota, &rig->site, variant->cpu_limit);
    char *recording = start->request.is_profiled ? recorder_options(&rig->recorder, start->recordings) : NULL,
         *options = text_format("%s %s", recording ? recording : "", variant->flags ? variant->flags : "");
    struct kept_command launch = {variant->command,
                                  recording || variant->flags ? start->request.variable : NULL, options,
                                  variant->cpus, start->quota.wrapper};
    start->job = add_job(start);
    int status = job_prepare(start->job, &rig->site, &launch, err);
    free(options);
    free(recording);
    start->job->awaited = start->readiness.lines.count ? &start->readiness.lines : NULL;
    start->family = (struct family){start->job->keeper, rig->jvm_patterns};
    if (status < 0 || (variant->cpu_limit && quota_apply(&start->quota, start->job, err) < 0))
        return -1;
    family_refresh(&start->family);
    return 0;
}

int start_prepare(struct start *start, struct rig *rig, struct start_request request, struct error *err)
{
    *start = (struct start){rig,
                            request,
                            .folder = site_new_folder(&rig->site),
                            .recordings = site_new_folder(&rig->site),
                            .facts = memory_require(json_object()),
                            .threads = memory_require(json_array())};
    char digits[DECIMAL_SIZE];
    struct variant with_port = variant_fill(request.variant, "port", text_decimal(digits, request.port, 0));
    start->variant = variant_fill(&with_port, "dir", start->folder);
    variant_free(&with_port);
    if (readiness_parse(&start->readiness, start->variant.ready, err) < 0 ||
        (start->variant.prepare && run_helper(start, "--prepare", start->variant.prepare, err) < 0))
        return -1;
    if (readiness_port_is_open(&start->readiness))
        return error_set(err,
                         "%s: port %d is taken: something already answers there before the launch; stop it, "
                         "or write {port} in the command and in --ready",
                         start->variant.label, start->readiness.port);
    return prepare_launch(start, err);
}

static double time_since_1970_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void take_figures(struct start *start)
{
    const struct member *jvm = family_choose_jvm(&start->family, start->readiness.port);
    start->jvm = jvm ? jvm->id : 0;
    start->open_jars = jvm && jvm->handle >= 0 ? figures_open_jars(jvm) : NULL;
    if (start->variant.cpu_limit)
        figures_set(start->facts, FACT_CPU_LIMIT, start->variant.cpu_limit);
    if (start->request.is_profiled) {
        struct stat status;
        start->class_log = recorder_find_file(start->recordings, start->jvm, "log");
        start->class_log_length =
            start->class_log && stat(start->class_log, &status) == 0 ? status.st_size : 0;
        /* A recording knows of no time before its own JVM. */
        double script_ms = jvm ? figures_begin_ms(jvm) - start->launch_ms : 0;
        figures_set(start->facts, FACT_RECORDED_READY_SECONDS,
                    (start->elapsed_ms - (script_ms > launcher_ms ? script_ms : 0)) / 1000);
        return;
    }
    figures_set(start->facts, FACT_READY_SECONDS, start->elapsed_ms / 1000);
    /* Beside a profile of the load, figures of the start would mislead. */
    if (jvm && !start->variant.load)
        figures_take(jvm, start->job, start->facts, start->threads);
    if (start->variant.cpu_limit && !start->variant.load)
        quota_take_figures(&start->quota, start->facts);
}

static int check_health(struct start *start, double elapsed_ms, struct error *err)
{
    const struct job *job = start->job;
    if (pattern_list_check(&start->readiness.lines, err) < 0)
        return -1;
    bool has_died = job->status || job_is_over(job);
    if (!has_died && elapsed_ms < start->rig->timeout_ms)
        return 0;
    bool port_was_taken = job->tail.data && (strstr(job->tail.data, "already in use"));
    struct text why = {0};
    text_put(&why, has_died ? " before it was Ready" : "");
    if (port_was_taken) {
        text_put(&why, ", and its port seems to be taken; free it, or write {port} in its place");
    } else if (!job->status) {
        text_put(&why, ": ");
        readiness_explain(&start->readiness, &why);
        text_put(&why, family_choose_jvm(&start->family, 0) ? "" : ", and it started no JVM");
        text_put(&why, has_died ? "; check --ready" : "; check --ready, or raise --timeout");
    }
    if (has_died) {
        report_exit(start, job, "the command", why.data, err);
    } else {
        job_last_lines(job, &start->rig->last_lines);
        error_set(err, "%s: the command was not Ready within %g s%s", start->variant.label,
                  start->rig->timeout_ms / 1000, why.data);
    }
    free(why.data);
    return -1;
}

static bool computes(const struct start *start)
{
    const struct member *jvm = family_youngest_jvm(&start->family);
    return jvm && member_computes(jvm);
}

static double refresh_interval_ms(const struct start *start)
{
    const struct member *jvm = family_youngest_jvm(&start->family);
    bool is_new = !jvm || (jvm->counters < 0 && now_ms() - jvm->first_seen_ms < refresh_ms);
    return is_new ? search_ms : refresh_ms;
}

static double probe_interval_ms(const struct start *start, double elapsed_ms)
{
    if (!start->readiness.addresses)
        return INFINITY;
    bool is_near = start->readiness.is_asking || elapsed_ms > near_ready_share * start->request.expected_ms;
    return is_near ? near_probe_ms : far_probe_ms;
}

/* Returns when the turn is over, with whether that is because the start is Ready; or -1. */
static int run_turn(struct start *start, double begin, double turn_ms, struct error *err)
{
    for (double refreshed = begin, turn_end = begin + turn_ms;;) {
        if (readiness_reached(&start->readiness, start->job))
            return true;
        double now = now_ms(), elapsed_ms = start->elapsed_ms + now - begin;
        if (check_health(start, elapsed_ms, err) < 0)
            return -1;
        if (now >= turn_end) {
            if (computes(start))
                return false;
            turn_end = now + overtime_ms;
        }
        if (now >= refreshed + refresh_interval_ms(start)) {
            family_refresh(&start->family);
            refreshed = now;
        }
        double wait_ms =
            fmin(refreshed + refresh_interval_ms(start) - now, probe_interval_ms(start, elapsed_ms));
        if (await_news(start, fmin(wait_ms, turn_end - now), err) < 0)
            return -1;
    }
}

int start_take_turn(struct start *start, double turn_ms, struct error *err)
{
    double begin = now_ms();
    if (start->launch_ms) {
        family_signal(&start->family, SIGCONT);
    } else {
        start->launch_ms = time_since_1970_ms();
        job_release(start->job);
    }
    int outcome = run_turn(start, begin, turn_ms, err);
    start->elapsed_ms += now_ms() - begin;
    if (outcome < 0)
        return -1;
    if (isfinite(turn_ms))
        family_stop(&start->family);
    else
        family_refresh(&start->family);
    if (pattern_list_check(start->rig->jvm_patterns, err) < 0)
        return -1;
    start->is_ready = outcome;
    if (start->is_ready)
        take_figures(start);
    return 0;
}

static int run_jcmd(struct start *start, char *command, struct error *err)
{
    double took_ms = run_helper(start, "jcmd, which --load needs to reach the JVM,", command, err);
    free(command);
    return took_ms < 0 ? -1 : 0;
}

int start_apply_load(struct start *start, struct error *err)
{
    const struct variant *variant = &start->variant;
    const struct recorder *recorder = &start->rig->recorder;
    if (!family_youngest_jvm(&start->family))
        return error_set(err, "%s: no JVM runs at Ready, so there is none for --load; check --ready",
                         variant->label);
    double warm_up_ms = variant->warm_up ? run_helper(start, "--warm-up", variant->warm_up, err) : 0;
    if (warm_up_ms < 0 ||
        run_jcmd(start, recorder_attach_command(recorder, start->recordings, start->jvm), err) < 0)
        return -1;
    double load_ms = run_helper(start, "--load", variant->load, err);
    start->load_ms[1] = time_since_1970_ms();
    start->load_ms[0] = start->load_ms[1] - load_ms;
    if (variant->warm_up)
        figures_set(start->facts, FACT_WARMUP_SECONDS, warm_up_ms / 1000);
    figures_set(start->facts, FACT_LOAD_SECONDS, load_ms / 1000);
    return load_ms < 0 ? -1 : run_jcmd(start, recorder_detach_command(recorder, start->jvm), err);
}

static int await_exits(struct start *start, double deadline, bool of_jvm_only, struct error *err)
{
    while (!job_is_over(start->job) && now_ms() < deadline) {
        family_refresh(&start->family);
        bool runs = false;
        ARRAY_EACH (member, start->family.members)
            runs |= member->handle >= 0 && (of_jvm_only ? member->id == start->jvm : member->is_jvm);
        if (!runs)
            break;
        if (await_news(start, far_probe_ms, err) < 0)
            return -1;
    }
    return 0;
}

/* The JVM goes first and its launchers after it, or they might kill it before it has written its recording.
 */
void start_dismiss(const struct start *start)
{
    ARRAY_EACH (member, start->family.members)
        if (member->id == start->jvm)
            member_signal(member, SIGTERM);
    family_signal(&start->family, SIGCONT);
}

int start_await_end(struct start *start, struct error *err)
{
    double deadline =
        now_ms() + fmin(start->request.ends_slowly ? INFINITY : grace_ms, start->rig->timeout_ms);
    if (await_exits(start, deadline, true, err) < 0)
        return -1;
    /* A script gets a moment to tidy up after its JVM. */
    for (double until = now_ms() + refresh_ms; !job_is_over(start->job) && now_ms() < until;)
        if (await_news(start, until - now_ms(), err) < 0)
            return -1;
    family_signal(&start->family, SIGTERM);
    return await_exits(start, deadline, false, err);
}

void start_free(struct start *start)
{
    while (start->jobs.count) {
        struct job *job = start->jobs.items[--start->jobs.count];
        job_free(job);
        free(job);
    }
    free((void *)start->jobs.items);
    family_free(&start->family);
    quota_free(&start->quota);
    readiness_free(&start->readiness);
    variant_free(&start->variant);
    json_decref(start->facts);
    json_decref(start->threads);
    free(start->class_log);
    json_decref(start->open_jars);
    char *folders[] = {start->folder, start->recordings};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        if (folders[i])
            remove_tree(folders[i]);
        free(folders[i]);
    }
}
