title: Peer access
feature: peer_access

enums:
  ur_exp_peer_info_t:
    values:
      UR_PEER_ACCESS_SUPPORT: {value: 0, type: int}
      UR_PEER_ATOMICS_SUPPORT: {value: 1, type: int}

functions:
  urUsmP2PEnablePeerAccessExp:
    doc: Lets kernels on `commandDevice` use the USM of `peerDevice`.
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice

  urUsmP2PDisablePeerAccessExp:
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice

  urUsmP2PPeerAccessGetInfoExp:
    params:
      - ur_device_handle_t commandDevice
      - ur_device_handle_t peerDevice
      - query: ur_exp_peer_info_t
    errors: [UNSUPPORTED_ENUMERATION]
