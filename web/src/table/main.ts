// The web table's entry.
import { parseLink, SocketWire } from "../client/socket-wire";
import { WireLink } from "../client/wire-link";
import "../picker";

const address = parseLink(location.href);
if (address) {
  const picker = document.createElement("whosup-picker");
  picker.link = new WireLink(new SocketWire(address));
  document.body.append(picker);
}
