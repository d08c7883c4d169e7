#include "loader/dispatch.hpp"

#include "layers/stack.hpp"
#include "loader/reporting/results.hpp"
#include "loader/reporting/sink.hpp"
#include "loader/state/route.hpp"

namespace urchin::loader {

ur_result_t intercept(const reflected::Function& function, void* pack,
                      ur_result_t (*direct)(void*)) noexcept try {
  const auto stack = route == Route::Uninitialized ? nullptr : currentLayers();
  if (!stack) {
    return refuse(function.name, nullptr, UR_RESULT_ERROR_UNINITIALIZED,
                  "urLoaderInit has not been called, or urLoaderTearDown has undone it");
  }
  return stack->run({function, pack}, direct,
                    [](const char* name, const void* owner, const Failure& failure) {
                      reportFailure(layers::validationLog, name, owner, failure);
                    });
} catch (...) {
  return exceptionToResult(function.name, nullptr);
}

}  // namespace urchin::loader
