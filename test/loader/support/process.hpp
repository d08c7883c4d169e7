#pragma once

#include <functional>
#include <string>
#include <vector>

using Lines = std::vector<std::string>;

struct Printed {
  Lines out;
  Lines err;
  /// A program's exit status, or 128 plus the signal that ended it.
  int status = 0;
};

/// Empty if there is no such file.
Lines linesOfFile(const std::string& path);

/// What this process writes to its standard streams during `work`.
Printed capture(const std::function<void()>& work);

/// `variables` holds NAME=VALUE entries that only the program gets.
Printed runProgram(Lines command, Lines variables = {});

/// Runs `work(index)` on that many threads, all started together.
void onThreads(int count, const std::function<void(int)>& work);

/// The same in forked processes. True if all came to a normal end.
bool inProcesses(int count, const std::function<void(int)>& work);
