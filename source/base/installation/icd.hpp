// ICD loaders drop a driver without a word, so we retrace their steps to learn why.
#pragma once

#include "base/installation/diagnosis.hpp"

namespace urchin {

/// An OpenCL driver that the ICD loader is told to load.
struct Icd {
  /// The ICD file or the variable that names it.
  std::string origin;
  std::string library;

  std::string title() const { return origin + " names " + library; }
};

struct IcdSearch {
  std::vector<Icd> drivers;
  /// Files that name no driver, and variables that this ICD loader ignores.
  std::vector<Diagnosis> faults;
  /// Set if nothing at all is registered.
  std::optional<Diagnosis> absence;
};

/// What the ICD loader in that file would load. It runs no driver's code.
IcdSearch searchIcds(const std::string& icdLoader);

/// Loads a driver and asks for its platforms, which are `cl_platform_id`s, unless there is a fault.
struct LoadedIcd {
  explicit LoadedIcd(const Icd& icd);

  std::string path;
  std::vector<void*> platforms;
  std::optional<Diagnosis> fault;
};

/// For a platform that lists no device.
Diagnosis explainEmptyPlatform(std::string_view name, std::string_view error);

}  // namespace urchin
