<?xml version="1.0"?>
<root BTCPP_format="4" main_tree_to_execute="Deliver">
  <include path="parts/travel.xml"/>
  <include path="parts/old.xml"/>
  <BehaviorTree ID="Deliver">
    <Sequence>
      <IsCharged percent="20"/>
      <Locate found="{pickup}"/>
      <Locate found="{dropoff}"/>
      <SubTree ID="Travel" goal="{pickup}"/>
      <SubTree ID="Travel" goal="{dropoff}" pace="slow"/>
      <SubTree ID="Count" _autoremap="true"/>
      <SubTree ID="Sign" parcel="{dropoff}"/>
    </Sequence>
  </BehaviorTree>
  <BehaviorTree ID="Count">
    <Script code="parcels += 1; _own += 1"/>
  </BehaviorTree>
  <TreeNodesModel>
    <Condition ID="IsCharged"><input_port name="percent" type="uint8_t"/></Condition>
    <Action ID="Locate"><output_port name="found" type="int"/></Action>
    <Action ID="Drive">
      <input_port name="goal" type="int">Where to.</input_port>
      <input_port name="pace"/>
      <input_port name="margin" type="double" default="0.5"/>
    </Action>
    <SubTree ID="Travel"><input_port name="pace" default="fast"/></SubTree>
  </TreeNodesModel>
</root>
