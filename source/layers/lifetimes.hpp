// Leak checking and lifetime validation: what each call does to the ledger, by the spec's tags.
#pragma once

#include "layers/call.hpp"
#include "layers/ledger.hpp"

namespace urchin::layers {

/// Fails if the call takes a handle that may not be used. With `onlyCounting` it looks at retains
/// and releases alone.
Status checkLifetimes(Ledger& ledger, const Call& call, bool onlyCounting);

/// Stands around one call that has passed that check, and notes what it did.
class Bookkeeping {
 public:
  Bookkeeping(Ledger& ledger, const Call& call) : ledger_(ledger), call_(call) {}

  Status before();
  void after(ur_result_t result, const CodeLocator& locator);

 private:
  void noteOutput(size_t index, const CodeLocator& locator);
  bool givesHandles(size_t index) const;

  Ledger& ledger_;
  const Call& call_;
  /// Stands in for a count or a size that the caller did not ask for.
  size_t written_ = 0;
  void** borrowedPlace_ = nullptr;
};

}  // namespace urchin::layers
