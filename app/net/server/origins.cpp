#include "app/net/server/origins.hpp"

#include <algorithm>
#include <boost/algorithm/string/case_conv.hpp>
#include <regex>

#include "app/net/protocol/lines.hpp"

namespace cardtree::net {

Result<Origins> Origins::of_pages(std::span<const std::string> addresses) {
  Origins origins;
  for (const std::string& address : addresses) {
    if (origins.listed_.emplace_back(origin_of(address)).host.empty()) {
      return Diagnostic{"--origin takes the address of a site, such as https://example.com, not '" +
                        safe_to_print(address) + "'"};
    }
  }
  return origins;
}

bool Origins::allows(std::string_view origin) const {
  const Origin asking = origin_of(origin);
  return listed_.empty() ? asking.is_loopback() : std::ranges::count(listed_, asking) > 0;
}

bool Origins::are_loopback() const { return std::ranges::all_of(listed_, &Origin::is_loopback); }

bool Origins::Origin::is_loopback() const {
  return host == "localhost" || host == "127.0.0.1" || host == "[::1]";
}

Origins::Origin Origins::origin_of(std::string_view address) {
  static const std::regex form{R"((https?)://([a-z0-9._-]+|\[[0-9a-f:]+\])(?::([0-9]{1,5}))?)"};
  // No origin is longer, and the matcher's stack grows with the text.
  constexpr std::size_t kLongest = 270;
  const std::size_t path = address.find_first_of("/?#", std::string_view{"https://"}.size());
  const std::string site = boost::algorithm::to_lower_copy(std::string{address.substr(0, path)});
  std::smatch parts;
  if (site.size() > kLongest || !std::regex_match(site, parts, form)) {
    return {};
  }
  const std::string usual_port = parts[1] == "https" ? "443" : "80";
  return {parts[1], parts[2], parts[3].matched ? parts[3].str() : usual_port};
}

}  // namespace cardtree::net
