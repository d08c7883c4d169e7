#include "tools/doctor/report.hpp"

#include "base/message.hpp"
#include "tools/common/terminal.hpp"

namespace urchin::tools::doctor {
namespace {

std::string lines(const Finding& finding) {
  constexpr Colour kColours[] = {Colour::Green, Colour::Faint, Colour::Yellow, Colour::Red};
  const std::string state = format("{:<7}", nameOfState(finding.state));
  std::string text =
      format("  {} {}: {}\n", coloured(kColours[static_cast<int>(finding.state)], state),
             finding.link, printable(finding.message));
  if (!finding.remedy.empty())
    text +=
        format("          {} {}\n", coloured(Colour::Bold, "Remedy:"), printable(finding.remedy));
  return text;
}

std::string verdict(const Report& report) {
  if (report.working.empty()) return coloured(Colour::Red, "No device works.");
  std::string ids;
  for (const std::string& id : report.working) ids += (ids.empty() ? "" : ", ") + id;
  const size_t count = report.working.size();
  return coloured(Colour::Green,
                  format("{} {}: {}", count, count == 1 ? "device works" : "devices work", ids));
}

}  // namespace

const Finding* Section::firstBroken() const {
  for (const Finding& finding : findings) {
    if (finding.state == State::Broken) return &finding;
  }
  return nullptr;
}

const char* nameOfState(State state) {
  constexpr const char* kNames[] = {"ok", "absent", "warning", "broken"};
  return kNames[static_cast<int>(state)];
}

std::string asText(const Report& report) {
  std::string text;
  std::string broken;
  for (const Section& section : report.sections) {
    text += coloured(Colour::Bold, section.name) + '\n';
    for (const Finding& finding : section.findings) text += lines(finding);
    if (const Finding* first = section.firstBroken())
      broken += format("First broken link under {}: {}\n", section.name, first->link);
  }
  return format("{}\n{}{}\n", text, broken, verdict(report));
}

}  // namespace urchin::tools::doctor
