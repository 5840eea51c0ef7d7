<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="sheet" tilewidth="16" tileheight="16" tilecount="6" columns="6">
 <image source="sheet.png" width="96" height="16"/>
 <tile id="0" type="Wall"/>
 <tile id="1" type="floor"/>
 <tile id="2">
  <properties>
   <property name="name" value="door"/>
  </properties>
 </tile>
 <tile id="3" type="slime">
  <properties>
   <property name="description">Green
and wet.</property>
   <property name="fg" type="color" value="#ff102030"/>
   <property name="footstep" value="squelch"/>
   <property name="move_cost" type="int" value="3"/>
   <property name="walkable" type="bool" value="true"/>
  </properties>
 </tile>
 <tile id="4" type="rat"/>
</tileset>
