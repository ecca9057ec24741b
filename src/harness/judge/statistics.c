#include "harness/judge/statistics.h"

#include <assert.h>
#include <math.h>
#include <stdbool.h>

/* Each term of the binomial tail comes from the one before. They are kept as logarithms, since the
 * first, 2^-tosses, is too small for a double. */
double sign_test(size_t wins, size_t losses) {
    const size_t tosses = wins + losses, fewer = wins < losses ? wins : losses;
    double logarithm = -(double)tosses * log(2), tail = 0;
    for (size_t heads = 0; heads <= fewer; heads++) {
        tail += exp(logarithm);
        logarithm += log((double)(tosses - heads) / (double)(heads + 1));
    }
    return tosses - 2 * fewer <= 1 ? 1 : 2 * tail;
}

void sample_add(Sample *sample, double value) {
    const double distance = value - sample->mean;
    sample->mean += distance / (double)++sample->count;
    sample->squares += distance * (value - sample->mean);
}

/* The chance that Student's t is within sqrt(freedom) * tan(angle) of 0. For a whole number of
 * degrees of freedom, that is a finite sum of powers of the cosine. */
static double chance_within(double angle, size_t freedom) {
    const bool odd = freedom % 2;
    const double cosine = cos(angle);
    double sum = 0, term = odd ? cosine : 1;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) / acos(0) : sin(angle) * sum;
}

double sample_margin(const Sample *sample) {
    enum { HALVINGS = 60 };
    assert(sample->count >= 2);
    double low = 0, high = acos(0);
    for (int i = 0; i < HALVINGS; i++) {
        const double angle = (low + high) / 2;
        *(chance_within(angle, sample->count - 1) < 1 - SIGNIFICANCE ? &low : &high) = angle;
    }
    /* The degrees of freedom in t and in the variance cancel. */
    return tan(low) * sqrt(sample->squares / (double)sample->count);
}
