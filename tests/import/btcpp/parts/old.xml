<root BTCPP_format="3">
  <BehaviorTree ID="Sign">
    <Sequence>
      <SubTree ID="Stamp" mark="parcel"/>
      <SubTreePlus ID="Stamp" mark="7"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Stamp">
    <Action ID="Print" number="{mark}"/>
  </BehaviorTree>
</root>
