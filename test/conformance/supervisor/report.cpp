#include "supervisor/report.h"

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <map>
#include <stdexcept>
#include <utility>

namespace conformance {
namespace {

namespace fs = std::filesystem;

using Outcomes = std::vector<Outcome>;

// The outcomes by suite, each without its suite's name.
std::map<std::string, Outcomes> bySuite(const Outcomes& outcomes) {
  std::map<std::string, Outcomes> suites;
  for (Outcome outcome : outcomes) {
    const size_t dot = outcome.name.find('.');
    const std::string suite = outcome.name.substr(0, dot);
    outcome.name.erase(0, dot + 1);
    suites[suite].push_back(outcome);
  }
  return suites;
}

// A driver's message may hold any byte, so all but plain text becomes a question mark.
std::string quote(const std::string& text, const std::map<char, const char*>& escapes) {
  std::string result = "\"";
  for (const char c : text) {
    if (escapes.contains(c))
      result += escapes.at(c);
    else
      result += c >= ' ' && c <= '~' ? c : '?';
  }
  return result + "\"";
}

std::string xml(const std::string& text) {
  return quote(text, {{'"', "&quot;"}, {'&', "&amp;"}, {'<', "&lt;"}, {'\n', "&#x0A;"}});
}

std::string json(const std::string& text) {
  return quote(text, {{'"', "\\\""}, {'\\', "\\\\"}, {'\n', "\\n"}});
}

auto failures(const Outcomes& outcomes) {
  return std::ranges::count_if(outcomes, &Outcome::failed);
}

double seconds(const Outcome& outcome) { return static_cast<double>(outcome.milliseconds) / 1000; }

void writeXml(std::ostream& out, const Outcomes& outcomes) {
  const auto open = [&](const char* tag, const std::string& name, const Outcomes& cases) {
    out << tag << " name=" << xml(name) << " tests=\"" << cases.size() << "\" failures=\""
        << failures(cases) << "\">\n";
  };
  out << "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n";
  open("<testsuites", "AllTests", outcomes);
  for (const auto& [suite, cases] : bySuite(outcomes)) {
    open("  <testsuite", suite, cases);
    for (const Outcome& each : cases) {
      out << "    <testcase name=" << xml(each.name) << " classname=" << xml(suite) << " time=\""
          << seconds(each) << "\">";
      if (each.kind != Outcome::kPassed)
        out << (each.failed() ? "<failure" : "<skipped") << " message=" << xml(each.text) << "/>";
      out << "</testcase>\n";
    }
    out << "  </testsuite>\n";
  }
  out << "</testsuites>\n";
}

void writeJson(std::ostream& out, const Outcomes& outcomes) {
  const auto open = [&](const std::string& name, const Outcomes& cases, const char* list) {
    out << "{\"name\": " << json(name) << ", \"tests\": " << cases.size()
        << ", \"failures\": " << failures(cases) << ", " << json(list) << ": [";
  };
  open("AllTests", outcomes, "testsuites");
  const char* separator = "\n  ";
  for (const auto& [suite, cases] : bySuite(outcomes)) {
    out << std::exchange(separator, ",\n  ");
    open(suite, cases, "testsuite");
    for (const Outcome& each : cases) {
      const bool skipped = each.kind == Outcome::kSkipped;
      out << (&each == cases.data() ? "" : ",") << "\n    {\"name\": " << json(each.name)
          << ", \"classname\": " << json(suite) << ", \"time\": \"" << seconds(each)
          << "s\", \"result\": " << json(skipped ? "SKIPPED" : "COMPLETED");
      if (skipped) out << ", \"skipped\": [{\"message\": " << json(each.text) << "}]";
      if (each.failed()) out << ", \"failures\": [{\"failure\": " << json(each.text) << "}]";
      out << "}";
    }
    out << "]}";
  }
  out << "]}\n";
}

}  // namespace

Report::Report(const std::string& flag, const std::string& program)
    : format_(flag.substr(0, flag.find(':'))) {
  if (flag.empty()) return;
  if (format_ != "xml" && format_ != "json")
    throw std::runtime_error("--gtest_output takes xml or json, not '" + format_ + "'");
  fs::path path = flag == format_ ? "test_detail." + format_ : flag.substr(format_.size() + 1);
  if (!path.has_filename()) path /= fs::path(program).filename().string() + "." + format_;
  if (path.has_parent_path()) fs::create_directories(path.parent_path());
  path_ = path;
  if (!std::ofstream(path_)) throw std::runtime_error("cannot write " + path_);
}

void Report::write(const Outcomes& outcomes) const {
  if (path_.empty()) return;
  std::ofstream out(path_);
  (format_ == "xml" ? writeXml : writeJson)(out, outcomes);
  if (!out.flush()) throw std::runtime_error("cannot write " + path_);
}

}  // namespace conformance
