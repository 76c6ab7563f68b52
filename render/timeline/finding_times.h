/* When the work that a finding names ran. */
#pragma once

#include "diff/judge/finding.h"
#include "render/timeline/course.h"

typedef ARRAY(struct moment) moment_list;

/* Its moments on one side, of the path or of all the threads that it concerns. */
moment_list finding_moments(const struct tree *tree, const struct courses *courses, int side,
                            const struct finding *finding);
