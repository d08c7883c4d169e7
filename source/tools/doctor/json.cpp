#include <nlohmann/json.hpp>

#include "tools/doctor/report.hpp"

namespace urchin::tools::doctor {
namespace {

using Json = nlohmann::ordered_json;

Json describe(const Finding& finding) {
  return {{"link", finding.link},
          {"state", nameOfState(finding.state)},
          {"message", finding.message},
          {"remedy", finding.remedy.empty() ? Json() : Json(finding.remedy)}};
}

}  // namespace

std::string asJson(const Report& report) {
  Json sections = Json::array();
  for (const Section& section : report.sections) {
    Json findings = Json::array();
    for (const Finding& finding : section.findings) findings.push_back(describe(finding));
    const Finding* first = section.firstBroken();
    sections.push_back({{"name", section.name},
                        {"first_broken_link", first ? Json(first->link) : Json()},
                        {"findings", findings}});
  }
  const Json all{
      {"ok", !report.working.empty()}, {"working_devices", report.working}, {"sections", sections}};
  return all.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace urchin::tools::doctor
