#pragma once

#include <string>

namespace cardtree::text {

/// Turns a clause in the plain form into one that another can follow: 引く into 引き.
void make_continuative(std::string& clause);
/// Turns it into a condition: 持つ into 持つなら, and 3以上である into 3以上なら.
void make_conditional(std::string& clause);

}  // namespace cardtree::text
