#include "level_zero/backend.hpp"

namespace urchin::ze {

Result<std::shared_ptr<RegularList>> RegularList::create(Context& context, Device& device,
                                                         Kind kind) {
  auto list = std::make_shared<RegularList>(context.nativeContext());
  const newer::MutableList changes;
  const ze_command_list_desc_t desc{
      ZE_STRUCTURE_TYPE_COMMAND_LIST_DESC, kind.isMutable ? &changes : nullptr,
      device.facts().computeEngines.ordinal, kind.isInOrder ? newer::kInOrderList : 0};
  UR_TRY(ZE_CALL(zeCommandListCreate, context.native(), device.native(), &desc, &list->handle_));
  return list;
}

}  // namespace urchin::ze
