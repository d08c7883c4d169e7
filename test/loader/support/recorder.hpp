#pragma once

#include <ur_api.h>

#include <mutex>
#include <utility>

#include "support/process.hpp"

/// The user data of a logger callback that keeps what it is given.
class Recorder {
 public:
  static void callback(ur_logger_level_t level, const char* text, void* data) {
    auto& recorder = *static_cast<Recorder*>(data);
    const std::lock_guard lock(recorder.mutex_);
    recorder.records_.emplace_back(level, text);
  }

  /// The texts of the records of at least `least`.
  Lines texts(ur_logger_level_t least = UR_LOGGER_LEVEL_DEBUG) const {
    const std::lock_guard lock(mutex_);
    Lines texts;
    for (const auto& [level, text] : records_) {
      if (level >= least) texts.push_back(text);
    }
    return texts;
  }

  std::vector<ur_logger_level_t> levels() const {
    const std::lock_guard lock(mutex_);
    std::vector<ur_logger_level_t> levels;
    levels.reserve(records_.size());
    for (const auto& record : records_) levels.push_back(record.first);
    return levels;
  }

 private:
  mutable std::mutex mutex_;
  std::vector<std::pair<ur_logger_level_t, std::string>> records_;
};
