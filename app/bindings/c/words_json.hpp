#pragma once

#include "cardtree/text.hpp"

// Previews and captions. Each is worked out from one viewer's battle alone.
namespace cardtree::c_api {

Json spans_json(const Text& text);
/// For `cardtree_battle_preview`. Fails unless the card is in sight and can take those targets.
Json preview_json(const Battle& seen, const Command& play, const Writer& writer);
/// For `cardtree_battle_captions`.
Json captions_json(const Battle& seen, const Writer& writer);

}  // namespace cardtree::c_api
