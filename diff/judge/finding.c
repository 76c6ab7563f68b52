#include "diff/judge/finding.h"

const char *const finding_kind_keys[FINDING_KIND_COUNT] = {"role", "activity", "tier", "frame", "overall"};

void finding_free(struct finding *finding)
{
    free(finding->path.items);
    free(finding->chain.items);
    free(finding->title);
    free(finding->change);
    free(finding->figures);
    free(finding->interval);
    free(finding->detail);
}

void finding_list_free(finding_list *findings)
{
    ARRAY_EACH (finding, *findings)
        finding_free(finding);
    free(findings->items);
}
