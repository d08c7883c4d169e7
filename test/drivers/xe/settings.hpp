// The stand-in's environment variables.
#pragma once

#include <cstdlib>

namespace fake_xe {

struct Settings {
  const char* product = text("FAKE_XE", "bmg");
  long cards = number("FAKE_XE_CARDS", 1);
  long kernelMicroseconds = number("FAKE_XE_KERNEL_US", 0);
  long idleMicroseconds = number("FAKE_XE_SLEEP_US", 100);
  bool pageFaults = number("FAKE_XE_FAULTS", 0) != 0;
  bool trace = number("FAKE_XE_TRACE", 0) != 0;
  bool statistics = number("FAKE_XE_STATS", 0) != 0;

 private:
  static const char* text(const char* name, const char* otherwise) {
    const char* value = std::getenv(name);
    return value ? value : otherwise;
  }
  static long number(const char* name, long otherwise) {
    const char* value = std::getenv(name);
    return value ? std::atol(value) : otherwise;
  }
};

inline const Settings& settings() {
  static const Settings all;
  return all;
}

}  // namespace fake_xe
