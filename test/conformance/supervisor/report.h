#pragma once

#include "support/outcome.h"

namespace conformance {

// The file that --gtest_output asks for, in GoogleTest's XML or JSON form.
class Report {
 public:
  // `flag` is FORMAT, FORMAT:FILE or FORMAT:FOLDER/, or empty for no report. Throws if the format
  // is unknown or the file cannot be written.
  Report(const std::string& flag, const std::string& program);

  void write(const std::vector<Outcome>& outcomes) const;

 private:
  std::string format_;
  std::string path_;
};

}  // namespace conformance
