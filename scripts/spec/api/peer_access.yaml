title: Peer access

enums:
  ur_exp_peer_info_t:
    values:
      UR_PEER_ACCESS_SUPPORT: {value: 0, type: int}
      UR_PEER_ATOMICS_SUPPORT: {value: 1, type: int}

functions:
  urUsmP2PEnablePeerAccessExp:
    calls: Device::enablePeer
    feature: peer_access
    doc: Lets kernels on `commandDevice` use the USM of `peerDevice`.
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice

  urUsmP2PDisablePeerAccessExp:
    calls: Device::disablePeer
    feature: peer_access
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice

  urUsmP2PPeerAccessGetInfoExp:
    calls: abi::peerAccessGetInfo
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice
      - query: ur_exp_peer_info_t
    errors: [UNSUPPORTED_ENUMERATION]
