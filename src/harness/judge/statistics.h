/* Tells a real difference between two versions of a program from chance. */
#ifndef HARNESS_JUDGE_STATISTICS_H
#define HARNESS_JUDGE_STATISTICS_H

#include <stddef.h>

/* A difference is beyond chance if its p-value is below this. */
#define SIGNIFICANCE 0.05

/* The two-sided sign test: the chance that tosses of a fair coin split at least this unevenly. */
double sign_test(size_t wins, size_t losses);

/* A sample, kept as Welford's running sums. All zero is empty. */
typedef struct {
    size_t count;
    double mean, squares; /* the second sums the squared distances from the mean */
} Sample;

void sample_add(Sample *sample, double value);
/* Half the width of Student's 95% confidence interval for the mean. It needs two values. */
double sample_margin(const Sample *sample);

#endif
