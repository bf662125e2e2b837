<root BTCPP_format="4">
  <include path="old.xml"/>
  <BehaviorTree ID="Travel">
    <Drive goal="{=}" pace="{pace}" _onSuccess="legs += 1; @all_legs += 1"/>
  </BehaviorTree>
</root>
