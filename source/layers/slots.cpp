#include "layers/slots.hpp"

#include <ur_ddi.h>

namespace urchin::slots {

#define URCHIN_DEFINE_SLOT(name, member) \
  decltype(&::name) name(const ur_dditable_t& table) { return table.member; }
URCHIN_SLOTS(URCHIN_DEFINE_SLOT)
#undef URCHIN_DEFINE_SLOT

}  // namespace urchin::slots
