// What `urchin doctor` shows.
#pragma once

#include <string>
#include <vector>

#include "base/installation/diagnosis.hpp"

namespace urchin::tools::doctor {

enum class State {
  Ok,
  /// Not installed, which is no fault on a machine without that hardware.
  Absent,
  Warning,
  Broken,
};

/// What was found about one link of the chain from a program to a device, such as "adapter" or
/// "driver".
struct Finding {
  std::string link;
  State state;
  std::string message;
  std::string remedy;
};

struct Section {
  void add(std::string link, State state, Diagnosis diagnosis) {
    findings.push_back(
        {std::move(link), state, std::move(diagnosis.cause), std::move(diagnosis.remedy)});
  }
  void ok(std::string link, std::string message) {
    add(std::move(link), State::Ok, {std::move(message)});
  }

  /// Null if none is broken.
  const Finding* firstBroken() const;

  std::string name;
  std::vector<Finding> findings;
};

struct Report {
  std::vector<Section> sections;
  /// The ids of the devices that ran the job, and that programs get.
  std::vector<std::string> working;
};

const char* nameOfState(State state);
std::string asText(const Report& report);
std::string asJson(const Report& report);

}  // namespace urchin::tools::doctor
