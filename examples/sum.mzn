% A model of any cryptarithmetic sum, column by column.
%
%   crypta export --data "SEND+MORE=MONEY" > money.dzn
%   minizinc --solver gecode --all-solutions sum.mzn money.dzn
include "alldifferent.mzn";

int: base;
array[int] of string: name;
set of int: UNKNOWN = index_set(name);
array[UNKNOWN] of set of int: allowed;
array[UNKNOWN] of bool: distinct;

% Column 1 is the units. Words on the right of the equation count as negative.
int: column_count;
set of int: COLUMN = 1..column_count;
array[COLUMN, UNKNOWN] of int: weight;
array[COLUMN] of int: written;

int: most = max(c in COLUMN)(abs(written[c]) + sum(u in UNKNOWN)(abs(weight[c, u])));
array[UNKNOWN] of var 0..base - 1: digit;
array[0..column_count] of var -most..most: carry;

constraint forall(u in UNKNOWN)(digit[u] in allowed[u]);
constraint alldifferent([digit[u] | u in UNKNOWN where distinct[u]]);
constraint carry[0] = 0 /\ carry[column_count] = 0;
constraint forall(c in COLUMN)(
  sum(u in UNKNOWN)(weight[c, u] * digit[u]) + written[c] + carry[c - 1] = base * carry[c]
);

solve satisfy;

output [join(" ", [name[u] ++ "=" ++ show(digit[u]) | u in UNKNOWN]), "\n"];
