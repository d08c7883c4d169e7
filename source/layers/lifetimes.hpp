// Leak checking and lifetime validation: what each call does to the ledger, by the spec's tags.
#pragma once

#include "layers/call.hpp"
#include "layers/ledger.hpp"

namespace urchin::layers {

/// Fails if the call takes a handle that is unknown, released or of the wrong type. With
/// `onlyRetainsAndReleases`, other calls are not checked.
Status checkLifetimes(Ledger& ledger, const Call& call, bool onlyRetainsAndReleases);

/// Updates the ledger before and after one call that has passed `checkLifetimes`.
class Bookkeeping {
 public:
  Bookkeeping(Ledger& ledger, const Call& call) : ledger_(ledger), call_(call) {}

  Status before();
  void after(ur_result_t result, const CodeLocator& locator);

 private:
  void recordOutput(size_t index, const CodeLocator& locator);
  bool givesHandles(size_t index) const;

  Ledger& ledger_;
  const Call& call_;
  /// The ledger must know how many handles a call wrote. If the caller passed null for that count
  /// or size, the adapter is given this member in its place.
  size_t substituteCount_ = 0;
  /// The argument that points to `substituteCount_` during the call, or null.
  void** substitutedArgument_ = nullptr;
};

}  // namespace urchin::layers
