// As globals.ll, for PTX, where the host reaches a variable by its symbol.

global uint table[4];

kernel void add_to_table(uint amount) { table[1] += amount; }
