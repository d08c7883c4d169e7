// An adapter that does no work, for testing what lies above the API. It has one platform and one
// device, gives counted handles and host memory, and answers other queries with zeros.
#pragma once

#include "layers/call.hpp"
#include "layers/slots.hpp"

namespace urchin::loader {

/// The mock's dispatch tables. They are generated, and each of their functions calls
/// `answerAsMock`.
extern const ur_dditable_t mockTable;

ur_result_t answerAsMock(const layers::Call& call) noexcept;

}  // namespace urchin::loader
