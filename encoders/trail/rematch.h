/* Solves the parity part of a linear relaxation exactly, by a matching.
 *
 * The moats that the relaxation starts from are right for the wires' lengths. Once connected rows
 * have multipliers, other moats are needed, and separation finds them slowly: the point breaks
 * parity in one place after another, at no loss. So the connected rows are moved into the wires'
 * weights, as in a Lagrangian (solvers/bound.h), and the heaviest even set for those weights is
 * found. Its moats are all the parity rows that those multipliers need, for every place of the last
 * end at once. The even set itself is often near a better beam.
 *
 * A stray loop of the even set often has no multiplier, since the point joins it by breaking
 * parity. The matching would then give the same loop and the same moats every time. So the wires
 * that lead to such a loop weigh more in the next rematch. Either the loop is then joined at no
 * loss, which gives a better beam, or the new moats show what joining it costs, which gives a
 * better bound.
 *
 * Every parity row holds for every beam, so the weights here can affect only speed. */
#ifndef ENCODERS_TRAIL_REMATCH_H
#define ENCODERS_TRAIL_REMATCH_H

#include "encoders/model.h"

bool trail_rematch(Model *model, const RelaxedOptimum *optimum, double *even);

#endif
