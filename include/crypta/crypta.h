/* crypta: solve, generate and explain cryptarithms.
 *
 * The library has no global state, starts no threads, prints nothing and never exits. Objects
 * from a _new function belong to the caller until the matching _free, which accepts NULL. */
#ifndef CRYPTA_H
#define CRYPTA_H

#include <crypta/check.h>
#include <crypta/common.h>
#include <crypta/explain.h>
#include <crypta/generate.h>
#include <crypta/print.h>
#include <crypta/puzzle.h>
#include <crypta/solve.h>
#include <crypta/worksheet.h>

#endif
